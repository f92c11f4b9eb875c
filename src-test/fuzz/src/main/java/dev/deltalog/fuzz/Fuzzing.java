package dev.deltalog.fuzz;

import dev.deltalog.model.AddFile;
import dev.deltalog.model.DeltaLogException;
import dev.deltalog.model.Metadata;
import dev.deltalog.model.Protocol;
import dev.deltalog.model.StringMap;
import dev.deltalog.model.types.DataType;
import dev.deltalog.model.types.DecimalType;
import dev.deltalog.model.types.PrimitiveType;
import dev.deltalog.model.types.StructType;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Supplier;

/** What the targets share. */
final class Fuzzing {
    static final Protocol PROTOCOL =
            Protocol.builder().minReaderVersion(2).minWriterVersion(5).build();

    /** A column of each kind, with names short enough for mutation to find. */
    static final StructType SCHEMA = StructType.of()
            .add("p", PrimitiveType.DATE)
            .add("i", PrimitiveType.INTEGER)
            .add("d", DecimalType.of(38, 10))
            .add("f", PrimitiveType.FLOAT)
            .add("b", PrimitiveType.BOOLEAN)
            .add("x", PrimitiveType.BINARY)
            .add("ts", PrimitiveType.TIMESTAMP)
            .add("ntz", PrimitiveType.TIMESTAMP_NTZ)
            .add("v", PrimitiveType.VARIANT)
            .add("n", PrimitiveType.VOID)
            .add("u", DataType.fromJson("\"future\""))
            .add("s", StructType.of().add("t", PrimitiveType.STRING));

    private Fuzzing() {}

    /** The result, or empty if the input was refused in the proper way. */
    static <T> Optional<T> attempt(Supplier<T> call) {
        try {
            return Optional.of(call.get());
        } catch (DeltaLogException refusal) {
            return Optional.empty();
        }
    }

    static void checkEqual(Object expected, Object actual) {
        if (!Objects.deepEquals(expected, actual)) {
            throw new AssertionError("expected " + expected + ", but got " + actual);
        }
    }

    /** The input as text, without the line break that ends a seed. */
    static String text(byte[] input) {
        String text = new String(input, StandardCharsets.UTF_8);
        return text.endsWith("\n") ? text.substring(0, text.length() - 1) : text;
    }

    static Metadata table(StructType schema, String... partitionColumns) {
        return Metadata.builder()
                .schemaString(schema.toJson())
                .partitionColumns(List.of(partitionColumns))
                .build();
    }

    static AddFile file(StringMap partitionValues, String stats) {
        return AddFile.builder()
                .path("f")
                .partitionValues(partitionValues)
                .size(1)
                .modificationTime(1)
                .dataChange(true)
                .stats(stats)
                .build();
    }
}

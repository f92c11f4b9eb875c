package dev.deltalog.runtime.internal.stats;

import dev.deltalog.model.AddFile;
import dev.deltalog.model.Metadata;
import dev.deltalog.model.Protocol;
import dev.deltalog.model.StringMap;
import dev.deltalog.model.types.DataType;
import dev.deltalog.model.types.StructField;
import dev.deltalog.model.types.StructType;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.util.List;
import java.util.Optional;

/** Short ways to make the tables and files that query tests need. */
public final class Fixtures {
    private Fixtures() {}

    public static DataType type(String name) {
        return DataType.fromJson('"' + name + '"');
    }

    public static Metadata table(StructType schema, String... partitionColumns) {
        return Metadata.builder()
                .schemaString(schema.toJson())
                .partitionColumns(List.of(partitionColumns))
                .build();
    }

    public static Metadata table(StructField field, String... partitionColumns) {
        return table(StructType.of(field), partitionColumns);
    }

    public static Metadata mapped(Metadata metadata) {
        return metadata.withConfiguration(StringMap.of("delta.columnMapping.mode", "name"));
    }

    public static Protocol protocol(int reader, int writer) {
        return Protocol.builder()
                .minReaderVersion(reader)
                .minWriterVersion(writer)
                .build();
    }

    public static AddFile file(StringMap partitionValues, String stats) {
        return AddFile.builder()
                .path("f.parquet")
                .partitionValues(partitionValues)
                .size(1)
                .modificationTime(1)
                .dataChange(true)
                .stats(Optional.ofNullable(stats))
                .build();
    }

    public static String json(String singleQuoted) {
        return singleQuoted.replace('\'', '"');
    }

    public static Object serializedCopy(Object value) throws IOException, ClassNotFoundException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (ObjectOutputStream out = new ObjectOutputStream(bytes)) {
            out.writeObject(value);
        }
        return new ObjectInputStream(new ByteArrayInputStream(bytes.toByteArray())).readObject();
    }
}

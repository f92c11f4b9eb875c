package dev.deltalog.fuzz;

import static dev.deltalog.fuzz.Fuzzing.attempt;
import static dev.deltalog.fuzz.Fuzzing.checkEqual;

import dev.deltalog.model.Metadata;
import dev.deltalog.model.Protocol;
import dev.deltalog.model.StringMap;
import dev.deltalog.model.types.StructType;
import dev.deltalog.runtime.FileStatistics;
import dev.deltalog.runtime.PartitionValues;
import dev.deltalog.runtime.expressions.Expressions;
import dev.deltalog.runtime.internal.protocol.Feature;
import dev.deltalog.runtime.internal.protocol.Protocols;
import dev.deltalog.runtime.internal.skipping.FileFilter;
import java.util.List;
import java.util.stream.Stream;

/** Reads the input as a schema, writes it back, and uses it as a table's. */
public final class SchemasFuzzer {
    private static final String STATS = "{\"minValues\":{\"a\":1,\"c\":\"x\"},\"maxValues\":{\"a\":{\"b\":\"x\"}}}";

    private SchemasFuzzer() {}

    public static void fuzzerTestOneInput(byte[] input) {
        attempt(() -> StructType.fromJson(Fuzzing.text(input))).ifPresent(SchemasFuzzer::check);
    }

    private static void check(StructType schema) {
        checkEqual(schema, StructType.fromJson(schema.toJson()));
        checkEqual(schema.getFields().size(), schema.toPhysical().getFields().size());
        Metadata table = Fuzzing.table(schema).withConfiguration(StringMap.of("delta.columnMapping.mode", "name"));
        Protocol protocol = Protocols.forNewTable(table);
        checkEqual(
                List.of(),
                Stream.of(Feature.values())
                        .filter(feature -> feature.isUsedBy(table) && !feature.isSupported(protocol))
                        .toList());
        attempt(() -> FileStatistics.parse(table, STATS).min("a"));
        attempt(() -> PartitionValues.of(Fuzzing.table(schema, "a")).read(StringMap.of("a", "1")));
        attempt(() -> FileFilter.of(Expressions.column("a").gt("1"), Fuzzing.PROTOCOL, table))
                .ifPresent(filter -> filter.mayMatch(Fuzzing.file(StringMap.of(), STATS)));
    }
}

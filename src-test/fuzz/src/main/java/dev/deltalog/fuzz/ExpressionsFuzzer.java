package dev.deltalog.fuzz;

import static dev.deltalog.fuzz.Fuzzing.attempt;
import static dev.deltalog.fuzz.Fuzzing.checkEqual;

import dev.deltalog.model.AddFile;
import dev.deltalog.model.Metadata;
import dev.deltalog.model.StringMap;
import dev.deltalog.runtime.DeltaTableUtils;
import dev.deltalog.runtime.expressions.Expression;
import dev.deltalog.runtime.expressions.Expressions;
import dev.deltalog.runtime.internal.skipping.FileFilter;

/** Reads the input as a predicate, prints it back, splits it and filters a file with it. */
public final class ExpressionsFuzzer {
    private static final Metadata TABLE = Fuzzing.table(Fuzzing.SCHEMA, "p");
    private static final String BOUNDS = "{\"i\":5,\"d\":1.5,\"f\":0.1,\"b\":true,\"s\":{\"t\":\"a\"},"
            + "\"ts\":\"2025-03-01T00:00:00Z\",\"ntz\":\"2025-03-01T00:00:00\"}";
    private static final AddFile FILE = Fuzzing.file(
            StringMap.of("p", "2025-03-01"), "{\"minValues\":" + BOUNDS + ",\"maxValues\":" + BOUNDS + "}");

    private ExpressionsFuzzer() {}

    public static void fuzzerTestOneInput(byte[] input) {
        attempt(() -> Expressions.parse(Fuzzing.text(input))).ifPresent(ExpressionsFuzzer::check);
    }

    private static void check(Expression predicate) {
        checkEqual(predicate, Expressions.parse(predicate.toString()));
        DeltaTableUtils.splitMetadataAndDataPredicates(predicate, TABLE.getPartitionColumns());
        attempt(() -> FileFilter.of(predicate, Fuzzing.PROTOCOL, TABLE)).ifPresent(filter -> {
            boolean kept = filter.mayMatch(FILE);
            // With no residual, a kept file must match in full; and one that matches in full must be kept.
            boolean certain = filter.mustMatchPartition(FILE.getPartitionValues());
            checkEqual(kept, filter.residual().isEmpty() ? certain : kept || certain);
        });
    }
}

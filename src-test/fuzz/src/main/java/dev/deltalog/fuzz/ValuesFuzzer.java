package dev.deltalog.fuzz;

import static dev.deltalog.fuzz.Fuzzing.attempt;
import static dev.deltalog.fuzz.Fuzzing.checkEqual;

import dev.deltalog.model.Metadata;
import dev.deltalog.model.StringMap;
import dev.deltalog.runtime.FileStatistics;
import dev.deltalog.runtime.PartitionValues;
import dev.deltalog.runtime.TableProperties;
import dev.deltalog.runtime.expressions.Expressions;
import dev.deltalog.runtime.internal.skipping.FileFilter;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/** Reads the input as statistics, as a partition value of each type, and as an interval. */
public final class ValuesFuzzer {
    private static final Metadata TABLE = Fuzzing.table(Fuzzing.SCHEMA);
    private static final List<String> COLUMNS = Fuzzing.SCHEMA.fieldNames();
    private static final Map<String, PartitionValues> PARTITIONS = COLUMNS.stream()
            .collect(Collectors.toMap(name -> name, name -> PartitionValues.of(Fuzzing.table(Fuzzing.SCHEMA, name))));
    private static final FileFilter FILTER = FileFilter.of(
            Expressions.parse("p = '2025-03-01' OR i < 5 OR d IN (1.5, 2) OR f > 0.1 OR b OR s.t LIKE 'a%'"
                    + " OR ts > '2025-03-01' OR ntz <= '2025-03-01' OR i > d"),
            Fuzzing.PROTOCOL,
            TABLE);

    private ValuesFuzzer() {}

    public static void fuzzerTestOneInput(byte[] input) {
        String text = Fuzzing.text(input);
        boolean kept = FILTER.mayMatch(Fuzzing.file(StringMap.of(), text));
        attempt(() -> FileStatistics.parse(TABLE, text))
                .ifPresentOrElse(ValuesFuzzer::readAll, () -> checkEqual(true, kept));
        PARTITIONS.forEach((name, column) -> attempt(() -> column.read(StringMap.of(name, text)))
                .flatMap(values -> attempt(() -> column.write(values)))
                .ifPresent(logged -> checkEqual(logged, column.write(column.read(logged)))));
        attempt(() -> TableProperties.of(TABLE.withConfiguration(StringMap.of("key", text)))
                .getDuration("key"));
    }

    private static void readAll(FileStatistics stats) {
        for (String name : COLUMNS) {
            attempt(() -> List.of(stats.min(name), stats.max(name), stats.nullCount(name)));
        }
    }
}

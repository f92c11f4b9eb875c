package dev.deltalog.runtime.internal.protocol.rules;

import dev.deltalog.model.AddFile;
import dev.deltalog.runtime.internal.protocol.SchemaField;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * An add with its statistics, read once for all rules.
 *
 * @param isNew whether no live file is known to have its path
 * @param hasValidStats false if it has statistics that are not one JSON object
 * @param columns those of the table's leaf columns that have a statistic
 * @param unknownColumns the paths in the statistics that lead to no column of the table
 */
public record InspectedFile(
        AddFile add,
        boolean isNew,
        boolean hasValidStats,
        Optional<Long> numRecords,
        boolean declaresWideBounds,
        List<ColumnStats> columns,
        Set<List<String>> unknownColumns) {
    /** One column's statistics. A bound is null if it is absent, or is not a value of the column's type. */
    public record ColumnStats(
            SchemaField field,
            @Nullable Object min,
            @Nullable Object max,
            Optional<Long> nullCount) {}

    public boolean hasStatsFor(List<String> physicalPath) {
        return columns.stream().anyMatch(column -> column.field().physicalPath().equals(physicalPath));
    }
}

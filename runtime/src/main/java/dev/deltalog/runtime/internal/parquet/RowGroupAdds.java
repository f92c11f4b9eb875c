package dev.deltalog.runtime.internal.parquet;

import dev.deltalog.model.internal.StatsField;
import dev.deltalog.runtime.internal.parquet.columns.TypedColumn;
import dev.deltalog.runtime.internal.parquet.format.Field;
import dev.deltalog.runtime.internal.parquet.format.LegacyCalendar;
import dev.deltalog.runtime.internal.parquet.format.RowGroup;
import dev.deltalog.runtime.internal.skipping.FileGroup;
import dev.deltalog.runtime.internal.stats.TableColumn;
import dev.deltalog.runtime.internal.stats.TypedValues;
import org.jspecify.annotations.Nullable;

/**
 * The adds of one row group, as the footer's statistics on {@code partitionValues_parsed} and {@code stats_parsed} describe them.
 *
 * @param add the action's field
 */
record RowGroupAdds(RowGroup group, Field add, boolean legacyCalendar) implements FileGroup {
    /** How many adds there are, or -1 if the footer does not say. */
    long count() {
        Field path = add.child(ColumnNames.PATH);
        return path == null || !path.isLeaf() ? -1 : group.valueCount(path);
    }

    @Override
    public @Nullable Bounds partitionValues(TableColumn column) {
        return bounds(add.child(ColumnNames.PARSED_PARTITION_VALUES), column);
    }

    @Override
    public @Nullable Bounds statistic(StatsField field, TableColumn column) {
        Field parsed = add.child(ColumnNames.PARSED_STATS);
        Bounds bounds = bounds(parsed == null ? null : parsed.child(field.wireName()), column);
        return bounds == null || StructStats.isDoubtful(bounds.least()) ? null : bounds;
    }

    private @Nullable Bounds bounds(@Nullable Field struct, TableColumn column) {
        Field leaf = struct == null ? null : struct.descendant(column.physicalPath());
        // A file without the value could hold anything.
        if (leaf == null || !StatsColumn.isUsable(leaf) || count() <= 0 || group.valueCount(leaf) != count()) {
            return null;
        }
        return boundsOf(leaf);
    }

    /** The footer's bounds on the values that a leaf has, if they are of use. */
    @Nullable
    Bounds boundsOf(Field leaf) {
        RowGroup.Bounds stored = group.bounds(leaf);
        Object least = stored == null ? null : TypedColumn.bound(leaf, stored.least());
        Object greatest = stored == null ? null : TypedColumn.bound(leaf, stored.greatest());
        return least == null
                        || greatest == null
                        || TypedValues.compare(least, greatest) > 0
                        || (legacyCalendar && LegacyCalendar.mayShift(least))
                ? null
                : new Bounds(least, greatest);
    }
}

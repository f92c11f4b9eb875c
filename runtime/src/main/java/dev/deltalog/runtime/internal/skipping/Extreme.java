package dev.deltalog.runtime.internal.skipping;

import dev.deltalog.model.AddFile;
import dev.deltalog.model.types.DataType;
import dev.deltalog.model.types.PrimitiveType;
import dev.deltalog.runtime.internal.stats.ParsedStats;
import dev.deltalog.runtime.internal.stats.TableColumn;
import dev.deltalog.runtime.internal.stats.TypedValues;
import org.jspecify.annotations.Nullable;

/**
 * Finds a column's minimum or maximum over files. Each file gives a value that one of its matching rows is certain to have,
 * or only a bound. The best certain value is exact unless some file's bound lies beyond it.
 */
public final class Extreme {
    private final TableColumn column;
    private final boolean highest;
    private final WriterFacts writers;
    private final StatsRanges statsRanges;
    private @Nullable Object best;
    private @Nullable String doubt;
    // The furthest that a file in doubt may reach. With a doubt, null means any distance.
    private @Nullable Object reach;

    public Extreme(TableColumn column, boolean highest, WriterFacts writers) {
        this.column = column;
        this.highest = highest;
        this.writers = writers;
        this.statsRanges = new StatsRanges(column);
    }

    /**
     * Takes in a file that is not known to be empty.
     *
     * @param slot the column's place in the statistics
     * @param rowDoubt why some of the file's rows may not count, if that is so
     */
    public void add(AddFile file, ParsedStats stats, int slot, @Nullable String rowDoubt) {
        Range range = column.partition()
                ? PartitionRanges.of(column, file.getPartitionValues(), new WallClock(writers.zone()))
                : statsRanges.of(stats, slot);
        if (!range.mayBeValue()) {
            return;
        }
        boolean mayHideNaN = highest && !column.partition() && range.mayBeNaN() && !writers.logNaN();
        Object bound = mayHideNaN ? null : highest ? range.high() : range.low();
        if (bound == null) {
            inDoubt(
                    file,
                    null,
                    mayHideNaN
                            ? "may hold a NaN that its maximum of " + column + " leaves out"
                            : "has no usable " + (highest ? "maximum" : "minimum") + " of " + column);
            return;
        }
        String why = rowDoubt;
        if (why == null) {
            why = column.partition() ? partitionDoubt(file, range) : statsDoubt(file, stats, slot, bound);
        }
        Object value = why == null ? TypedValues.convert(bound, column.type()) : null;
        if (value == null) {
            inDoubt(file, bound, why != null ? why : "has a bound that " + column + " cannot hold");
        } else if (best == null || isBeyond(value, best)) {
            best = value;
        }
    }

    /** Why the answer is not exact, or null if it is. */
    public @Nullable String doubt() {
        return reach == null || best == null || isBeyond(reach, best) ? doubt : null;
    }

    /** Whether no further file can make the answer exact. */
    public boolean isHopeless() {
        return doubt != null && reach == null;
    }

    /** The best value that is certain. Null if no row is certain to have one. */
    public @Nullable Object value() {
        // Parquet's writers log a minimum of 0.0 as -0.0. Adding zero turns it back.
        if (best instanceof Double number) {
            return number + 0.0;
        }
        return best instanceof Float number ? (Object) (number + 0.0f) : best;
    }

    private @Nullable String partitionDoubt(AddFile file, Range range) {
        if (range.mayDiffer(range)) {
            return "has a partition value of " + column + " without a time zone";
        }
        return file.numLogicalRecords().orElse(0L) > 0 ? null : "has no row count, and so may be empty";
    }

    private @Nullable String statsDoubt(AddFile file, ParsedStats stats, int slot, Object widened) {
        if (file.getDeletionVector().isPresent()) {
            return "has a deletion vector, which may delete the row at its bound of " + column;
        }
        if (!stats.tightBounds()) {
            return "has wide bounds";
        }
        DataType type = column.type();
        if (type == PrimitiveType.STRING || TypedValues.isTimestamp(type)) {
            return "may have a truncated bound of " + column + ", as for any " + type;
        }
        Object logged = highest ? stats.max(slot) : stats.min(slot);
        return logged != null && TypedValues.compare(logged, widened) == 0
                ? null
                : "may have a rounded bound of " + column;
    }

    private void inDoubt(AddFile file, @Nullable Object bound, String why) {
        if (doubt == null || (reach != null && (bound == null || isBeyond(bound, reach)))) {
            doubt = "The file " + file.getPath() + " " + why;
            reach = bound;
        }
    }

    private boolean isBeyond(Object value, Object other) {
        int order = TypedValues.compare(value, other);
        return highest ? order > 0 : order < 0;
    }
}

package dev.deltalog.runtime.internal.checkpoint;

import dev.deltalog.model.AddFile;
import dev.deltalog.model.internal.StatsField;
import dev.deltalog.runtime.internal.report.Count;
import dev.deltalog.runtime.internal.report.Meter;
import dev.deltalog.runtime.internal.report.Reporter;
import dev.deltalog.runtime.internal.skipping.FileFilter;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Says which live files a reader wants, and how much of their statistics.
 *
 * @param rowCountsOnly whether the statistics, if they are wanted, are cut down to {@code numRecords}
 */
public record AddQuery(@Nullable FileFilter filter, boolean withStats, boolean rowCountsOnly) {
    public static final AddQuery ALL = new AddQuery(null, true);

    public AddQuery(@Nullable FileFilter filter, boolean withStats) {
        this(filter, withStats, false);
    }

    public AddQuery withFilter(@Nullable FileFilter other) {
        return new AddQuery(other, withStats, rowCountsOnly);
    }

    /** Returns the file with the statistics that are wanted, or null if the filter rejects it. */
    public @Nullable AddFile apply(AddFile add, Reporter reporter) {
        Meter meter = reporter.meter();
        meter.add(Count.FILES_SEEN, 1);
        if (filter == null || filter.mayMatch(add)) {
            return project(add);
        }
        if (meter.isOn()) {
            meter.add(
                    filter.mayMatchPartition(add.getPartitionValues())
                            ? Count.SKIPPED_BY_STATISTICS
                            : Count.SKIPPED_BY_PARTITION,
                    1);
        }
        return null;
    }

    /** Returns the file with the statistics that are wanted. */
    public AddFile project(AddFile add) {
        if (!withStats) {
            return add.withStats(Optional.empty());
        }
        return rowCountsOnly
                ? add.withStats(add.numPhysicalRecords()
                        .map(rows -> "{\"" + StatsField.NUM_RECORDS.wireName() + "\":" + rows + "}"))
                : add;
    }

    /** Whether the log proves that every row of a file that the filter has kept matches it. */
    public boolean matchesEveryRow(AddFile kept) {
        return filter == null || filter.isDecidedByPartition() || filter.mustMatchPartition(kept.getPartitionValues());
    }
}

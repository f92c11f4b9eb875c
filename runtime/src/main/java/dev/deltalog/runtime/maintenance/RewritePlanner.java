package dev.deltalog.runtime.maintenance;

import dev.deltalog.runtime.Scan;
import dev.deltalog.runtime.Snapshot;
import dev.deltalog.runtime.Transaction;
import dev.deltalog.runtime.UnsupportedTableException;
import dev.deltalog.runtime.expressions.Expression;
import dev.deltalog.runtime.internal.jobs.maintenance.RewritePlannerImpl;
import java.time.ZoneId;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;

/**
 * Packs small files, and files with many deleted rows, into bins as Delta Spark's OPTIMIZE does. Your engine writes a new file
 * for each bin, and {@link #plan} or your own {@link Transaction#rewrite} commits it.
 * A planner is immutable: each method that refines it returns a new one.
 */
public abstract class RewritePlanner {
    /** Only the library implements this class. */
    protected RewritePlanner() {}

    /** A planner for all the partitions of a snapshot. */
    public static RewritePlanner of(Snapshot snapshot) {
        return RewritePlannerImpl.of(snapshot);
    }

    /** The version whose files are packed. */
    public abstract Snapshot getSnapshot();

    /**
     * Looks only at the partitions that match. Several filters are joined by AND.
     *
     * @throws IllegalArgumentException if partition values alone do not decide the predicate
     */
    public abstract RewritePlanner filter(Expression partitionPredicate);

    /** Gives the {@linkplain Scan#inZone writers' zone}. Call it before a filter on a {@code timestamp} partition column. */
    public abstract RewritePlanner inZone(ZoneId zone);

    /** The zone that {@link #inZone} was given, if any. */
    public abstract Optional<ZoneId> getZone();

    /** The most bytes in a bin of several files. The default is 1 GiB. */
    public abstract RewritePlanner targetFileSize(long bytes);

    /** Only a file below this size counts as small. By default, any below the target size does. */
    public abstract RewritePlanner smallFileSize(long bytes);

    /** A file of any size is taken if its vector deletes more than this share of its rows. The default is 0.05. */
    public abstract RewritePlanner maxDeletedRatio(double ratio);

    /**
     * Also keeps a bin whose only file has too many deleted rows. With a {@link #maxDeletedRatio} of 0, the bins then cover
     * every file with deleted rows, as {@code REORG ... PURGE} does.
     */
    public abstract RewritePlanner purging();

    /**
     * Also takes every file that has a deletion vector, or holds a column in a type from before it was widened, whatever its size and
     * even alone in its bin. {@link DropFeature} needs that. Footers are read only if the schema has type changes.
     */
    public abstract RewritePlanner purgingAll();

    /**
     * Reads the snapshot's files, and packs them. A file that would be alone in its bin is left out. The list builds a bin
     * each time that it is asked for one, so walking it takes less memory than copying it.
     *
     * <p>Each partition's files are taken smallest first. Partitions are compared by value, so {@code 7} and {@code 007} are one,
     * but a timestamp without a zone equals none that has a zone.
     *
     * @throws UnsupportedTableException if the table has an unknown feature, or a catalog that does not allow a rewrite
     */
    public abstract List<RewriteBin> bins();

    /**
     * Packs the files as {@link #bins} does, and plans their rewrite by an engine. As the protocol asks, files that another
     * implementation has clustered are left alone, with a warning, unless they are to be purged.
     *
     * @param engine is called when the plan is applied, and only if there is a bin
     * @throws UnsupportedTableException as {@link #bins} does
     */
    public abstract Rewrite plan(Supplier<BinWriter> engine);
}

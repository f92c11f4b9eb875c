package dev.deltalog.runtime.maintenance;

import dev.deltalog.runtime.Snapshot;
import dev.deltalog.runtime.Transaction;
import dev.deltalog.runtime.UnsupportedTableException;
import dev.deltalog.runtime.expressions.Expression;
import dev.deltalog.runtime.internal.jobs.maintenance.RewritePlannerImpl;
import java.util.List;

/**
 * Packs small files, and files with many deleted rows, into bins as Delta Spark's OPTIMIZE does. Your engine writes a new file
 * for each bin, and {@link Transaction#rewrite} commits it. A planner is immutable: each method that refines it returns a new one.
 */
public abstract class RewritePlanner {
    /** Only the library implements this class. */
    protected RewritePlanner() {}

    /** A planner for all the partitions of a snapshot. */
    public static RewritePlanner of(Snapshot snapshot) {
        return RewritePlannerImpl.of(snapshot);
    }

    /**
     * Looks only at the partitions that match. Several filters are joined by AND.
     *
     * @throws IllegalArgumentException if partition values alone do not decide the predicate
     */
    public abstract RewritePlanner filter(Expression partitionPredicate);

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
     * Reads the snapshot's files, and packs them. A file that would be alone in its bin is left out.
     *
     * <p>Each partition's files are taken smallest first. Partitions are compared by value, so {@code 7} and {@code 007} are one,
     * but a timestamp without a zone equals none that has a zone.
     *
     * @throws UnsupportedTableException if the table has an unknown feature, or a catalog that does not allow a rewrite
     */
    public abstract List<RewriteBin> bins();
}

package dev.deltalog.runtime.follow;

import dev.deltalog.runtime.DeltaLog;
import dev.deltalog.runtime.UnsupportedTableException;
import dev.deltalog.runtime.expressions.Expression;
import dev.deltalog.runtime.internal.jobs.follow.FollowerImpl;

/**
 * Gives a table's changes in bounded batches, from an offset on. It is for one thread at a time, and its settings change it in
 * place. Keep it between batches: it remembers its place in a large commit or snapshot, which a new follower has to read again.
 *
 * <p>An add can name a live file, as when its statistics are recomputed. A remove of a file that is not live removes nothing. If
 * a commit names one logical file several times, the last action counts, and only one of its adds has {@code dataChange} true.
 * For Spark's {@code ignoreChanges}, skip only the rearrangements, and read each added file.
 */
public abstract class Follower implements AutoCloseable {
    /** Only the library implements this class. */
    protected Follower() {}

    /** A follower that delivers every change, up to 1,000 in a batch. It reads nothing yet. */
    public static Follower of(DeltaLog log, FollowOffset offset) {
        return FollowerImpl.of(log, offset);
    }

    /** Limits the changes in a batch. An add and a remove of one path count as one. */
    public abstract Follower maxFiles(int files);

    /** Also limits the total size of a batch's data files. A file above the limit gets a batch to itself. */
    public abstract Follower maxBytes(long bytes);

    /** Also limits how many versions a batch's changes come from. With 1, a batch never mixes commits. */
    public abstract Follower maxVersions(int versions);

    /**
     * Keeps only the changes in matching partitions, and removes that do not record their partition. Several filters are
     * joined by AND. {@link #next} refuses one that names another column, or that an added file's partition values do not decide.
     */
    public abstract Follower filter(Expression partitions);

    /**
     * Says what to do with a commit that deletes or updates rows within the filter. {@code SKIP} passes over all of it, as
     * Spark's {@code skipChangeCommits} does, because its adds hold copies of old rows.
     */
    public abstract Follower onDeletes(ChangeHandling handling);

    /** Says what to do with changes that only move rows between files. To read each row once, choose {@code SKIP}. */
    public abstract Follower onRearrangements(ChangeHandling handling);

    /** Where the next batch begins. */
    public abstract FollowOffset getOffset();

    /**
     * Returns the next batch, and moves past it. It does not wait: the batch is empty while there is nothing new. A failure
     * comes once the changes before it have been delivered, and leaves the offset as it was, so the call can be repeated.
     *
     * @throws TableRecreatedException if the offset belongs to another table
     * @throws OffsetExpiredException if the log has been cleaned up beyond the offset
     * @throws UnsupportedTableException if a version needs a reader feature that is unknown, or a catalog
     * @throws RefusedChangeException on a change whose handling is {@link ChangeHandling#FAIL}, or if new metadata moves a live file into or out of the filter
     */
    public abstract ChangeBatch next();

    /** Frees the temporary file of a large commit or snapshot now, and not at garbage collection. The follower stays usable. */
    @Override
    public abstract void close();
}

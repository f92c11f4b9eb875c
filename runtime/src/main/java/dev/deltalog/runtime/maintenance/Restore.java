package dev.deltalog.runtime.maintenance;

import dev.deltalog.model.Metadata;
import dev.deltalog.model.Protocol;
import dev.deltalog.runtime.CommitResult;
import dev.deltalog.runtime.ConcurrentCommitException;
import dev.deltalog.runtime.DeltaLog;
import dev.deltalog.runtime.InvalidCommitException;
import dev.deltalog.runtime.Plan;
import dev.deltalog.runtime.TableBusyException;
import dev.deltalog.runtime.UnsupportedTableException;
import dev.deltalog.runtime.VersionNotFoundException;
import dev.deltalog.runtime.internal.jobs.maintenance.RestoreImpl;
import java.time.Instant;
import java.util.List;
import java.util.Optional;

/**
 * A plan to bring back an earlier version of a table, with its files, its schema and its properties. Applying it adds one commit,
 * so the versions in between stay readable and a restore can itself be undone. Making the plan changes nothing.
 *
 * <p>Partition and clustering columns come back too, and so does a feature that was dropped since. Files keep the row ids of
 * their last add, unless row tracking was dropped in between. High-water marks never go back, nor does {@code maxColumnId},
 * unless the version has no column mapping. The table's id, in-commit timestamps, checkpoint protection, application versions and
 * other domains stay as they are.
 *
 * <p>The column mapping mode may change only to {@code none}, or from {@code none} to {@code name}. The retention counts from
 * when the version was replaced, while Delta Spark counts from when it was written. No change data files are written, and the
 * change data feed cannot be read across a restore that drops or renames a column. A vacuum's commit since the plan is a
 * conflict.
 */
public abstract class Restore implements Plan<Optional<CommitResult>> {
    /** Only the library implements this class. */
    protected Restore() {}

    /**
     * Plans to restore a version.
     *
     * @throws VersionNotFoundException if the version cannot be rebuilt
     * @throws InvalidCommitException if a data file or a deletion vector of the version is gone, if VACUUM is free to delete
     *     them, or if the commit would break a rule
     * @throws UnsupportedOperationException if files would be removed from an append-only table
     * @throws UnsupportedTableException if the table has an unknown feature, or a catalog that does not allow this
     */
    public static Restore plan(DeltaLog log, long version) {
        return RestoreImpl.plan(log, version);
    }

    /** Plans to restore the newest version at a time, which must lie within the log. It fails as {@link #plan(DeltaLog, long)} does. */
    public static Restore plan(DeltaLog log, Instant time) {
        return RestoreImpl.plan(log, time);
    }

    /** The version to bring back. */
    public abstract long getVersion();

    /** The newest version when the plan was made. */
    public abstract long getCurrentVersion();

    /** The files that come back. One whose deletion vector changes is both restored and removed. */
    public abstract FileSummary getRestoredFiles();

    /** The files that leave the table. They stay in storage until a VACUUM. */
    public abstract FileSummary getRemovedFiles();

    /** The table's metadata afterwards. */
    public abstract Metadata getMetadata();

    /** The table's protocol afterwards. It supports all that either version does. */
    public abstract Protocol getProtocol();

    /** What {@link CommitResult#getWarnings} will say. */
    @Override
    public abstract List<String> getWarnings();

    /**
     * Checks again that the files exist, commits, and writes a checkpoint.
     *
     * @return empty if the version was the newest, so that there was nothing to commit
     * @throws TableBusyException if a vacuum is running
     * @throws ConcurrentCommitException if the table's files or its definition have changed since the plan was made
     */
    @Override
    public abstract Optional<CommitResult> apply();
}

package dev.deltalog.runtime.maintenance;

import dev.deltalog.model.Metadata;
import dev.deltalog.runtime.CommitResult;
import dev.deltalog.runtime.ConcurrentCommitException;
import dev.deltalog.runtime.DeltaLog;
import dev.deltalog.runtime.InvalidCommitException;
import dev.deltalog.runtime.Plan;
import dev.deltalog.runtime.TableBusyException;
import dev.deltalog.runtime.UnsupportedTableException;
import dev.deltalog.runtime.VersionNotFoundException;
import dev.deltalog.runtime.internal.jobs.maintenance.RevertImpl;
import java.util.Optional;

/**
 * A plan to undo one commit, and keep the later ones. Applying it adds a commit named {@code REVERT}, which can itself be
 * reverted. Making the plan changes nothing.
 *
 * <p>The files that the commit added leave. Those that it removed come back, with their deletion vectors, statistics and row ids.
 * The schema, the properties, the clustering columns and your own domains go back too, within the limits of a {@link Restore}:
 * the protocol is never lowered, and application versions and high-water marks stay.
 *
 * <p>No change data files are written, so the change data feed derives the rows from the files and their vectors. Streams and
 * the feed pass over the revert of a compaction, as they did over the compaction.
 */
public abstract class Revert implements Plan<Optional<CommitResult>> {
    /** Only the library implements this class. */
    protected Revert() {}

    /**
     * Plans to undo the commit that made a version.
     *
     * @throws VersionNotFoundException if the log lacks the commit, or cannot rebuild the version before it
     * @throws InvalidCommitException with the later commit's version, if that touched the same files or domains, was a restore, changed the
     *     definition, or wrote files that the earlier definition does not fit. A change of only an identity column's high-water mark
     *     or of {@code delta.deletedFileRetentionDuration} does not count. Also for version 0, and if a needed file is gone or
     *     VACUUM is free to delete it
     * @throws UnsupportedOperationException if rows would be removed from an append-only table
     * @throws UnsupportedTableException if the table has an unknown feature, or a catalog that does not allow a restore
     */
    public static Revert plan(DeltaLog log, long version) {
        return RevertImpl.plan(log, version);
    }

    /** The version whose commit is undone. */
    public abstract long getVersion();

    /** The newest version when the plan was made. */
    public abstract long getCurrentVersion();

    /** The files that come back, or get their earlier statistics. One whose deletion vector changes is also removed. */
    public abstract FileSummary getRestoredFiles();

    /** The files that leave the table. They stay in storage until a VACUUM. */
    public abstract FileSummary getRemovedFiles();

    /** The table's metadata afterwards. */
    public abstract Metadata getMetadata();

    /** Whether the commit changed nothing that a revert takes back. */
    public abstract boolean isEmpty();

    /**
     * Checks again that the files exist, and commits.
     *
     * @return empty if the plan {@linkplain #isEmpty is empty}
     * @throws TableBusyException if a vacuum is running
     * @throws ConcurrentCommitException if a commit since the plan touched the same files or the definition, or was a vacuum's.
     *     If the definition goes back, a change of any file conflicts
     */
    @Override
    public abstract Optional<CommitResult> apply();
}

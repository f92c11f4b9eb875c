package dev.deltalog.runtime;

import java.util.List;
import java.util.Optional;
import org.apache.hadoop.fs.Path;

/**
 * The log files that are older than {@code delta.logRetentionDuration}. Nothing is deleted until {@link #apply()}.
 *
 * <p>The cut-off is that long ago, floored to midnight UTC. The newest commit at or before the cut-off stays readable, so its
 * checkpoint is read in full and kept. A V2 checkpoint first gets a classic-named twin, so that old clients fail clearly. Then
 * these go:
 *
 * <ul>
 *   <li>commits, checksums and checkpoints before that checkpoint, except commits that a later commit's adjusted time rests on;
 *   <li>compactions that start, and staged commits that are, at or before it;
 *   <li>sidecars that no checkpoint names, and abandoned temporary files, if older than the cut-off and than a day before the
 *       last midnight. Sidecars also stay until the kept checkpoint is that old.
 * </ul>
 *
 * <p>Nothing goes with {@code delta.enableExpiredLogCleanup=false}, without a catalog's permission, or if the log has a gap.
 * Under {@code checkpointProtection}, the protected versions go in one run, once all have expired. Applying is refused if the
 * table has come to keep more history since the plan.
 */
public abstract class LogCleanup implements Plan<CleanupResult> {
    /** Only the library implements this class. */
    protected LogCleanup() {}

    /** The files to delete, in the order of deletion. Never a data file. */
    public abstract List<Path> getFiles();

    /** Their total size. */
    public abstract long getSizeInBytes();

    /** The checkpoint that becomes the table's earliest version. Empty if none is old enough. */
    public abstract Optional<Long> getKeptCheckpointVersion();

    /** The reason why this table's log may not be cleaned up, if there is one. The list of files is then empty. */
    public abstract Optional<String> getSkipReason();

    /** Deletes the files in order. After a failure the table is still readable, and a new plan finishes the job. */
    @Override
    public abstract CleanupResult apply();
}

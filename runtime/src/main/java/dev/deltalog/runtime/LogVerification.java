package dev.deltalog.runtime;

import dev.deltalog.runtime.internal.jobs.verify.LogVerificationImpl;
import java.util.List;
import java.util.Optional;

/**
 * The result of reading every file of a log, and comparing each checkpoint, checksum and compaction with an independent
 * replay of the commits. Each commit is held to the commit rules whose breach changes rows, and the bounds of each
 * checkpoint are compared with its rows. Symlink manifests are compared with the live files. Only {@link #includingData} looks for data files.
 *
 * <p>Files are compared by path, deletion vector, size and partition values. Statistics and a checkpoint's tombstones are not
 * compared, since writers may drop them. Rules are checked for each commit whose previous version can be rebuilt, and a breach is
 * reported until a clean-up deletes its commit.
 */
public abstract class LogVerification {
    /** Only the library implements this class. */
    protected LogVerification() {}

    /**
     * Verifies a log. It changes nothing. The files of a large table go to a temporary file, and about 60 bytes for each stay in
     * memory.
     *
     * @throws TableNotFoundException if there is no log
     * @throws StorageException if a file cannot be read, which says nothing about the log
     */
    public static LogVerification of(DeltaLog log) {
        return LogVerificationImpl.of(log);
    }

    /**
     * Like {@link #of}, and also checks that the newest version's data files and deletion vector files exist with the right
     * size. It opens none of them.
     *
     * @throws UnsupportedTableException if the table needs a reader feature that is unknown, or a catalog
     */
    public static LogVerification includingData(DeltaLog log) {
        return LogVerificationImpl.includingData(log);
    }

    /** How many data files were looked for. Empty if that was not asked for, or if the damage leaves open which are live. */
    public abstract Optional<Long> getDataFileCount();

    /** Whether the log is valid, which means that no problem was found. */
    public abstract boolean isSound();

    /** The problems, by version. */
    public abstract List<LogProblem> getProblems();

    /** How many commits were read. */
    public abstract int getCommitCount();

    /** How many checkpoints were read, each with all its parts and sidecars. */
    public abstract int getCheckpointCount();

    /** How many {@code .crc} files were read. */
    public abstract int getChecksumCount();

    /** How many compactions were read. */
    public abstract int getCompactionCount();
}

package dev.deltalog.runtime;

import java.util.List;
import java.util.Optional;
import org.apache.hadoop.fs.Path;

/** The log files that are older than {@code delta.logRetentionDuration}. Nothing is deleted until {@link #apply()}. */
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

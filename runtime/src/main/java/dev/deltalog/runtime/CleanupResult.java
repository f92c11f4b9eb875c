package dev.deltalog.runtime;

import java.util.List;
import java.util.Optional;
import org.apache.hadoop.fs.Path;

/** The expired log files that the clean-up after a commit deleted. */
public abstract class CleanupResult {
    /** Only the library implements this class. */
    protected CleanupResult() {}

    /** The files, in the order of deletion. After a {@linkplain #getFailure failure}, some or all of them are still there. */
    public abstract List<Path> getFiles();

    /** Their total size. */
    public abstract long getSizeInBytes();

    /** The checkpoint that is now the table's earliest version. */
    public abstract Optional<Long> getKeptCheckpointVersion();

    /** Why the clean-up stopped short, if it did. The next one finishes the job. */
    public abstract Optional<Throwable> getFailure();
}

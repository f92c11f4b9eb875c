package dev.deltalog.runtime;

import dev.deltalog.runtime.internal.io.StoredFile;
import dev.deltalog.runtime.internal.txn.publish.AutomaticCleanup;
import java.util.List;
import java.util.Optional;
import org.apache.hadoop.fs.Path;

/** The expired log files that the clean-up after a commit deleted. */
public final class CleanupResult {
    private final AutomaticCleanup cleanup;

    CleanupResult(AutomaticCleanup cleanup) {
        this.cleanup = cleanup;
    }

    /** The files, in the order of deletion. After a {@linkplain #getFailure failure}, some or all of them are still there. */
    public List<Path> getFiles() {
        return cleanup.plan().files().stream().map(StoredFile::path).toList();
    }

    /** Their total size. */
    public long getSizeInBytes() {
        return cleanup.plan().files().stream().mapToLong(StoredFile::size).sum();
    }

    /** The checkpoint that is now the table's earliest version. */
    public Optional<Long> getKeptCheckpointVersion() {
        return cleanup.plan().keptVersion();
    }

    /** Why the clean-up stopped short, if it did. The next one finishes the job. */
    public Optional<Throwable> getFailure() {
        return cleanup.failure();
    }

    @Override
    public String toString() {
        int count = cleanup.plan().files().size();
        return (getFailure().isPresent() ? "deleted up to " : "deleted ")
                + count
                + (count == 1 ? " expired log file" : " expired log files")
                + getKeptCheckpointVersion()
                        .map(version -> ", with the history before version " + version)
                        .orElse("")
                + getFailure().map(failure -> ", and failed: " + failure).orElse("");
    }
}

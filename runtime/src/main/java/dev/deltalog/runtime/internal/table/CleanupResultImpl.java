package dev.deltalog.runtime.internal.table;

import dev.deltalog.runtime.CleanupResult;
import dev.deltalog.runtime.internal.io.StoredFile;
import dev.deltalog.runtime.internal.txn.publish.AutomaticCleanup;
import java.util.List;
import java.util.Optional;
import org.apache.hadoop.fs.Path;

/** The public face of a clean-up that has run. */
public final class CleanupResultImpl extends CleanupResult {
    private final AutomaticCleanup cleanup;

    public CleanupResultImpl(AutomaticCleanup cleanup) {
        this.cleanup = cleanup;
    }

    @Override
    public List<Path> getFiles() {
        return cleanup.plan().files().stream().map(StoredFile::path).toList();
    }

    @Override
    public long getSizeInBytes() {
        return cleanup.plan().files().stream().mapToLong(StoredFile::size).sum();
    }

    @Override
    public Optional<Long> getKeptCheckpointVersion() {
        return cleanup.plan().keptVersion();
    }

    @Override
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

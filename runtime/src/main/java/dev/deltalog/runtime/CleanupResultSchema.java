package dev.deltalog.runtime;

import dev.deltalog.model.SchemaStyle;
import java.util.List;
import java.util.Optional;
import org.apache.hadoop.fs.Path;
import org.immutables.value.Value;

/** The expired log files that a clean-up deleted. */
@Value.Immutable
@SchemaStyle
public abstract sealed class CleanupResultSchema extends Result permits CleanupResult {
    /** The files, in the order of deletion. After a {@linkplain #getFailure failure}, some or all of them are still there. */
    public abstract List<Path> getFiles();

    /** Their total size. */
    public abstract long getSizeInBytes();

    /** The checkpoint that is now the table's earliest version. */
    public abstract Optional<Long> getKeptCheckpointVersion();

    /** Why the clean-up stopped short, if it did. The next one finishes the job. */
    public abstract Optional<Throwable> getFailure();

    @Override
    public String toString() {
        return (getFailure().isPresent() ? "deleted up to " : "deleted ")
                + getFiles().size()
                + (getFiles().size() == 1 ? " expired log file" : " expired log files")
                + getKeptCheckpointVersion()
                        .filter(unused -> !getFiles().isEmpty())
                        .map(version -> ", with the history before version " + version)
                        .orElse("")
                + getFailure().map(failure -> ", and failed: " + failure).orElse("");
    }
}

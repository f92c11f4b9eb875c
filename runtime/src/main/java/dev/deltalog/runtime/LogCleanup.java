package dev.deltalog.runtime;

import dev.deltalog.runtime.internal.io.StoredFile;
import dev.deltalog.runtime.internal.upkeep.CleanupPlan;
import java.util.List;
import java.util.Optional;
import org.apache.hadoop.fs.Path;

/** The log files that are older than {@code delta.logRetentionDuration}. Nothing is deleted until {@link #apply()}. */
public final class LogCleanup {
    private final CleanupPlan plan;

    LogCleanup(CleanupPlan plan) {
        this.plan = plan;
    }

    /** The files to delete, in the order of deletion. Never a data file. */
    public List<Path> getFiles() {
        return plan.files().stream().map(StoredFile::path).toList();
    }

    /** Their total size. */
    public long getSizeInBytes() {
        return plan.files().stream().mapToLong(StoredFile::size).sum();
    }

    /** The checkpoint that becomes the table's earliest version. Empty if none is old enough. */
    public Optional<Long> getKeptCheckpointVersion() {
        return plan.keptVersion();
    }

    /** The reason why this table's log may not be cleaned up, if there is one. The list of files is then empty. */
    public Optional<String> getSkipReason() {
        return plan.skipReason();
    }

    /** Deletes the files in order. After a failure the table is still readable, and a new plan finishes the job. */
    public void apply() {
        plan.apply();
    }

    @Override
    public String toString() {
        return getSkipReason().orElse(plan.files().size() + " expired log files");
    }
}

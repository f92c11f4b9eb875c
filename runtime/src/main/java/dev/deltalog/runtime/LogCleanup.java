package dev.deltalog.runtime;

import dev.deltalog.runtime.internal.io.StoredFile;
import dev.deltalog.runtime.internal.upkeep.CleanupPlan;
import java.util.List;
import java.util.Optional;
import org.apache.hadoop.fs.Path;

/** The log files that have outlived {@code delta.logRetentionDuration}. It is a dry run until {@link #apply()}. */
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

    /** Why this table's log must not be cleaned up, if it must not. There are then no files. */
    public Optional<String> getSkipReason() {
        return plan.skipReason();
    }

    /** Deletes the files, oldest first. After a failure the table is still whole, and a new plan finishes the job. */
    public void apply() {
        plan.apply();
    }

    @Override
    public String toString() {
        return getSkipReason().orElse(plan.files().size() + " expired log files");
    }
}

package dev.deltalog.runtime.internal.table;

import dev.deltalog.runtime.CleanupResult;
import dev.deltalog.runtime.LogCleanup;
import dev.deltalog.runtime.internal.io.StoredFile;
import dev.deltalog.runtime.internal.upkeep.CleanupPlan;
import dev.deltalog.runtime.internal.upkeep.PlannedJob;
import java.util.List;
import java.util.Optional;
import org.apache.hadoop.fs.Path;

/** The public face of a clean-up plan. */
public final class LogCleanupImpl extends LogCleanup {
    private final PlannedJob job;
    private final CleanupPlan plan;

    public LogCleanupImpl(CleanupPlan plan) {
        this.plan = plan;
        this.job = new PlannedJob(plan.table(), CleanupPlan.OPERATION);
    }

    @Override
    public List<String> getWarnings() {
        return getSkipReason().stream().toList();
    }

    @Override
    public List<Path> getFiles() {
        return plan.files().stream().map(StoredFile::path).toList();
    }

    @Override
    public long getSizeInBytes() {
        return plan.files().stream().mapToLong(StoredFile::size).sum();
    }

    @Override
    public Optional<Long> getKeptCheckpointVersion() {
        return plan.keptVersion();
    }

    @Override
    public Optional<String> getSkipReason() {
        return plan.skipReason();
    }

    @Override
    public CleanupResult apply() {
        return job.applyOnce(run -> plan.delete(run).result(Optional.empty()));
    }

    @Override
    public String toString() {
        return getSkipReason().orElse(plan.files().size() + " expired log files");
    }
}

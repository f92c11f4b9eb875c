package dev.deltalog.runtime.internal.jobs.maintenance;

import dev.deltalog.runtime.ConcurrentCommitException;
import dev.deltalog.runtime.Plan;
import dev.deltalog.runtime.Snapshot;
import dev.deltalog.runtime.UnsupportedTableException;
import dev.deltalog.runtime.maintenance.FileSummary;
import dev.deltalog.runtime.maintenance.MaintenanceResult;
import dev.deltalog.runtime.maintenance.RewritePlanner;
import dev.deltalog.runtime.maintenance.RewriteResult;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;

/** The step of a maintenance that rewrites files. The tables that share one are optimized one at a time. */
final class Optimizer {
    private final Function<RewritePlanner, Plan<RewriteResult>> optimize;

    Optimizer(Function<RewritePlanner, Plan<RewriteResult>> optimize) {
        this.optimize = optimize;
    }

    /** Empty if nothing is due, or if the table is refused, which is a warning. */
    Optional<Step> plan(Snapshot snapshot, List<String> warnings) {
        try {
            Optional<Step> step = HealthCheck.dueRewrite(snapshot).map(Step::new);
            step.ifPresent(due -> warnings.addAll(due.plan.getWarnings()));
            return step;
        } catch (UnsupportedTableException refusal) {
            warnings.add("The table is not optimized. " + refusal.getMessage());
            return Optional.empty();
        }
    }

    /** The rewrite that is due in one table. */
    final class Step {
        private final RewritePlanner planner;
        private final Plan<RewriteResult> plan;

        private Step(RewritePlanner planner) {
            this.planner = planner;
            this.plan = optimize.apply(planner);
        }

        void preview(MaintenanceResult.Builder result) {
            // This plan is only looked at, so it needs no engine.
            note(planner.plan(() -> bin -> List.of()).getFiles(), result);
        }

        void apply(MaintenanceResult.Builder result) {
            synchronized (Optimizer.this) {
                try {
                    RewriteResult done = plan.apply();
                    note(done.getRemovedFiles(), result.addAllWarnings(done.getWarnings()));
                } catch (UnsupportedTableException | ConcurrentCommitException e) {
                    result.addWarnings(
                            "The optimize stopped, and the batches that it had committed stay. " + e.getMessage());
                }
            }
        }

        private static void note(FileSummary files, MaintenanceResult.Builder result) {
            if (files.getCount() > 0) {
                result.rewrittenFiles(files);
            }
        }
    }
}

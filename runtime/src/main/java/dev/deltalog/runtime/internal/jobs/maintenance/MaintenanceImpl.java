package dev.deltalog.runtime.internal.jobs.maintenance;

import dev.deltalog.model.DeltaLogException;
import dev.deltalog.model.Secrets;
import dev.deltalog.runtime.CorruptLogException;
import dev.deltalog.runtime.DeltaLog;
import dev.deltalog.runtime.LogCleanup;
import dev.deltalog.runtime.LogProblem;
import dev.deltalog.runtime.LogProblemKind;
import dev.deltalog.runtime.LogVerification;
import dev.deltalog.runtime.MaintenanceKind;
import dev.deltalog.runtime.Plan;
import dev.deltalog.runtime.Snapshot;
import dev.deltalog.runtime.internal.log.ListedCheckpoint;
import dev.deltalog.runtime.internal.log.TableContext;
import dev.deltalog.runtime.internal.snapshot.TableState;
import dev.deltalog.runtime.internal.table.DeltaLogImpl;
import dev.deltalog.runtime.internal.table.SnapshotImpl;
import dev.deltalog.runtime.internal.upkeep.Checkpointer;
import dev.deltalog.runtime.internal.upkeep.PlannedJob;
import dev.deltalog.runtime.internal.upkeep.WriteAccess;
import dev.deltalog.runtime.maintenance.Maintenance;
import dev.deltalog.runtime.maintenance.MaintenanceResult;
import dev.deltalog.runtime.maintenance.RewritePlanner;
import dev.deltalog.runtime.maintenance.RewriteResult;
import dev.deltalog.runtime.maintenance.Vacuum;
import dev.deltalog.runtime.maintenance.VacuumOptions;
import dev.deltalog.runtime.maintenance.VacuumResult;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;

/** Makes and applies the plan of {@link Maintenance}. Each step passes the gate for itself. */
public final class MaintenanceImpl extends Maintenance {
    private final PlannedJob job;
    private final DeltaLog log;
    private final Snapshot snapshot;
    private final Optional<Optimizer.Step> rewrite;
    private final LogCleanup cleanup;
    private final Optional<VacuumImpl> vacuum;
    private final Optional<DeltaLogException> refusal;
    private final List<String> warnings = new ArrayList<>();

    /** @param hold why the table must not be vacuumed */
    MaintenanceImpl(
            DeltaLog log, List<TableContext> unmarkedClones, Optional<String> hold, Optional<Optimizer> optimizer) {
        this.log = log;
        this.job = new PlannedJob(DeltaLogImpl.tableOf(log), "MAINTENANCE");
        warnings.addAll(verify(log));
        this.snapshot = log.snapshot();
        TableState state = SnapshotImpl.stateOf(snapshot);
        WriteAccess.checkWritable(state);
        this.rewrite = optimizer.flatMap(engine -> engine.plan(snapshot, warnings));
        this.cleanup = log.planCleanup();
        Optional<VacuumImpl> planned = Optional.empty();
        if (WriteAccess.allows(state, MaintenanceKind.VACUUM)) {
            planned = Optional.of(VacuumImpl.plan(log, VacuumOptions.defaults(), unmarkedClones));
            warnings.addAll(planned.get().getWarnings());
        } else {
            warnings.add("The table's catalog does not allow a vacuum");
        }
        boolean isDue = planned.filter(plan -> plan.getFiles().getCount() > 0).isPresent();
        Optional<String> obstacle = hold.or(() -> RetentionWindow.reasonForForce(state, VacuumOptions.defaults()));
        this.vacuum = planned.filter(unused -> obstacle.isEmpty());
        this.refusal = obstacle.filter(unused -> isDue).map(reason -> RetentionWindow.refusal(state, reason));
    }

    public static Maintenance plan(DeltaLog log, Optional<Function<RewritePlanner, Plan<RewriteResult>>> optimize) {
        return new MaintenanceImpl(log, List.of(), Optional.empty(), optimize.map(Optimizer::new));
    }

    /** Gives the findings that stop nothing. A broken rule is reported until a clean-up deletes its commit, so it must not stop that. */
    private static List<String> verify(DeltaLog log) {
        List<LogProblem> problems = LogVerification.of(log).getProblems();
        List<LogProblem> damage = problems.stream()
                .filter(problem -> problem.getKind() != LogProblemKind.BROKEN_RULE)
                .toList();
        if (!damage.isEmpty()) {
            throw new CorruptLogException("The log of " + log.getTableRoot() + " is damaged: "
                    + damage.get(0).getMessage()
                    + (damage.size() > 1 ? ". Verification finds " + (damage.size() - 1) + " more" : ""));
        }
        return problems.stream().map(LogProblem::getMessage).toList();
    }

    @Override
    public List<String> getWarnings() {
        return List.copyOf(warnings);
    }

    @Override
    public MaintenanceResult preview() {
        return run(false, MaintenanceResult.builder(), () -> {});
    }

    @Override
    public MaintenanceResult apply() {
        return run(true, MaintenanceResult.builder(), this::checkNotRefused);
    }

    void checkNotRefused() {
        refusal.ifPresent(failure -> {
            throw failure;
        });
    }

    /** Notes each step in the result when it is done, so that a caller has those before a failure. */
    MaintenanceResult run(boolean applies, MaintenanceResult.Builder result, Runnable beforeVacuum) {
        return applies ? job.applyOnce(run -> steps(true, result, beforeVacuum)) : steps(false, result, beforeVacuum);
    }

    private MaintenanceResult steps(boolean applies, MaintenanceResult.Builder result, Runnable beforeVacuum) {
        result.location(Secrets.hidePasswords(
                        SnapshotImpl.stateOf(snapshot).table().root().toString()))
                .addAllWarnings(warnings);
        if (applies && rewrite.isPresent()) {
            rewrite.get().apply(result);
            // Its commits may have checkpointed and cleaned up. The vacuum checks its own plan again.
            Snapshot optimized = log.snapshot();
            snapshot.checkSameTable(optimized);
            checkpointIfDue(optimized, true, result);
            cleanUp(log.planCleanup(), true, result);
        } else {
            rewrite.ifPresent(step -> step.preview(result));
            checkpointIfDue(snapshot, applies, result);
            cleanUp(cleanup, applies, result);
        }
        beforeVacuum.run();
        Optional<VacuumResult> done = vacuum.filter(unused -> applies).flatMap(VacuumImpl::applyIfDue);
        done.map(VacuumResult::getWarnings).ifPresent(result::addAllWarnings);
        done.map(VacuumResult::getDeletedFiles)
                .or(() -> vacuum.map(Vacuum::getFiles))
                .filter(files -> files.getCount() > 0)
                .ifPresent(result::vacuumedFiles);
        return result.build();
    }

    private static void checkpointIfDue(Snapshot snapshot, boolean applies, MaintenanceResult.Builder result) {
        TableState state = SnapshotImpl.stateOf(snapshot);
        long checkpointed = Optional.ofNullable(state.segment().checkpoint())
                .map(ListedCheckpoint::version)
                .orElse(0L);
        if (state.version() - checkpointed < Checkpointer.interval(state.metadata())) {
            return;
        }
        List<String> dropped = applies ? snapshot.checkpoint().getDroppedNames() : List.of();
        if (!dropped.isEmpty()) {
            result.addWarnings("The checkpoint leaves out what the model does not know: " + String.join(", ", dropped));
        }
        result.checkpointVersion(state.version());
    }

    private static void cleanUp(LogCleanup cleanup, boolean applies, MaintenanceResult.Builder result) {
        if (cleanup.getFiles().isEmpty()) {
            return;
        }
        if (applies) {
            var unused = cleanup.apply();
        }
        FileTally names = new FileTally();
        cleanup.getFiles().forEach(file -> names.add(file.getName(), 0));
        result.logFiles(names.summary().withSizeInBytes(cleanup.getSizeInBytes()));
    }
}

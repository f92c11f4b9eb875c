package dev.deltalog.runtime.internal.jobs.maintenance;

import dev.deltalog.model.Protocol;
import dev.deltalog.model.Secrets;
import dev.deltalog.runtime.CommitResult;
import dev.deltalog.runtime.ConcurrentCommitException;
import dev.deltalog.runtime.DeltaLog;
import dev.deltalog.runtime.Snapshot;
import dev.deltalog.runtime.Transaction;
import dev.deltalog.runtime.internal.checkpoint.WrittenCheckpoint;
import dev.deltalog.runtime.internal.protocol.FeatureDrop.Trace;
import dev.deltalog.runtime.internal.report.JobRun;
import dev.deltalog.runtime.internal.snapshot.TableState;
import dev.deltalog.runtime.internal.table.DeltaLogImpl;
import dev.deltalog.runtime.internal.table.SnapshotImpl;
import dev.deltalog.runtime.internal.table.TransactionImpl;
import dev.deltalog.runtime.internal.upkeep.Checkpointer;
import dev.deltalog.runtime.internal.upkeep.CleanupPlan;
import dev.deltalog.runtime.internal.upkeep.PlannedJob;
import dev.deltalog.runtime.maintenance.DropFeature;
import dev.deltalog.runtime.maintenance.FileSummary;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Function;

/** Makes and applies the plan of {@link DropFeature}. */
public final class DropFeatureImpl extends DropFeature {
    private static final String OPERATION = "DROP FEATURE";

    /** Delta Spark tries this many checkpoints before it gives up, and must never get past them to older commits. */
    private static final int BARRIER_CHECKPOINTS = 3;

    private static final int MAX_ATTEMPTS = 200;

    private final PlannedJob job;
    private final DeltaLog log;

    private final DropConditions conditions;

    private final DropCommits commits;

    private final long version;

    private final Protocol protocol;

    private final FileSummary restated;

    private final FileTally deleted = new FileTally();

    private final List<Step> preparations = new ArrayList<>();

    private record Step(String description, Consumer<JobRun> work) {}

    private DropFeatureImpl(DeltaLog log, String name, JobRun run) {
        Snapshot snapshot = newest(log);
        this.job = new PlannedJob(DeltaLogImpl.tableOf(log), OPERATION);
        this.log = log;
        this.version = snapshot.getVersion();
        this.conditions = new DropConditions(log, snapshot, name);
        this.commits = new DropCommits(conditions);
        conditions.check(snapshot, run);
        this.protocol = TransactionImpl.pendingOf(commits.lowerProtocol(snapshot))
                .prepare(OPERATION)
                .protocol();
        this.restated = conditions.withRowIds(snapshot, run);
        planPreparations(snapshot);
        count(run);
    }

    public static DropFeature plan(DeltaLog log, String name) {
        Objects.requireNonNull(name, "name");
        return JobRun.planning(
                DeltaLogImpl.tableOf(log).reporter(), OPERATION, run -> new DropFeatureImpl(log, name, run));
    }

    @Override
    public List<String> getWarnings() {
        return List.of();
    }

    @Override
    public String getFeature() {
        return conditions.feature.wireName();
    }

    @Override
    public long getCurrentVersion() {
        return version;
    }

    @Override
    public Protocol getProtocol() {
        return protocol;
    }

    @Override
    public List<String> getPreparations() {
        return preparations.stream().map(Step::description).toList();
    }

    @Override
    public FileSummary getRestatedFiles() {
        return restated;
    }

    @Override
    public FileSummary getDeletedLogFiles() {
        return deleted.summary();
    }

    @Override
    public CommitResult apply() {

        return job.applyOnce(run -> {
            conditions.check(newest(log), run);
            for (Step step : preparations) {
                run.step(step.description(), Optional.empty());
                step.work().accept(run);
            }
            run.step("committing", Optional.empty());
            CommitResult result = commit(OPERATION, snapshot -> {
                        conditions.checkCleared(snapshot, run);
                        return Optional.of(commits.lowerProtocol(snapshot));
                    })
                    .orElseThrow();
            count(run);
            return result;
        });
    }

    private void planPreparations(Snapshot snapshot) {
        if (commits.turnOff(snapshot).isPresent()) {
            planCommit("turning the feature off in the metadata", "SET TBLPROPERTIES", commits::turnOff);
        }
        if (conditions.leaves(Trace.ROW_IDS)) {
            planCommit("adding the files again without row ids", "ROW TRACKING UNBACKFILL", commits::removeRowIds);
        }
        if (conditions.leaves(Trace.VECTORS)) {
            planCommit(
                    "protecting the vector files of older versions from vacuum",
                    "Deletion Vector Tombstones",
                    commits::protectVectorFiles);
        }
        if (conditions.leaves(Trace.DOMAINS) && !snapshot.getDomainMetadata().isEmpty()) {
            planCommit(
                    "removing the domains " + snapshot.getDomainMetadata().keySet(),
                    "DOMAIN METADATA CLEANUP",
                    commits::removeDomains);
        }
        conditions.truncation(snapshot).ifPresent(this::planTruncation);
        if (conditions.feature.needsBarrier()) {
            preparations.add(new Step(
                    "writing " + BARRIER_CHECKPOINTS + " empty commits, each with a checkpoint",
                    run -> writeBarrier()));
        }
    }

    private void planCommit(String description, String operation, Function<Snapshot, Optional<Transaction>> change) {
        preparations.add(new Step(
                description,
                run -> commit(operation, snapshot -> {
                    conditions.check(snapshot, run);
                    // Only the last commit may clean up, since only its result reaches the caller.
                    return change.apply(snapshot).map(Transaction::withoutCheckpoint);
                })));
    }

    private void planTruncation(CleanupPlan cleanup) {
        cleanup.files().forEach(file -> deleted.add(file.name(), file.size()));
        preparations.add(new Step(
                "deleting the log before version " + cleanup.keptVersion().orElseThrow(), run -> cleanup.apply()));
    }

    private void writeBarrier() {
        for (int i = 0; i < BARRIER_CHECKPOINTS; i++) {
            long empty = commit(
                            "Empty Commit",
                            snapshot -> Optional.of(snapshot.newTransaction().withoutCheckpoint()))
                    .orElseThrow()
                    .getVersion();
            TableState state = SnapshotImpl.stateOf(log.snapshotAt(empty));
            if (WrittenCheckpoint.inspect(
                            state.table(), Checkpointer.checkpoint(state).listed())
                    .isEmpty()) {
                throw conditions.refusal("the checkpoint of version " + empty + " cannot be read back");
            }
        }
    }

    /** After a conflict, the commit is made anew for the newest version. */
    private Optional<CommitResult> commit(String operation, Function<Snapshot, Optional<Transaction>> change) {
        for (int attempts = 1; ; attempts++) {
            try {
                return change.apply(newest(log)).map(transaction -> transaction.commit(operation));
            } catch (ConcurrentCommitException e) {
                if (attempts == MAX_ATTEMPTS) {
                    throw e;
                }
            }
        }
    }

    /** The commits copy its metadata, which must therefore come from the log and not from a checksum. */
    private static Snapshot newest(DeltaLog log) {
        return new SnapshotImpl(SnapshotImpl.stateOf(log.snapshot()).fromLogAlone());
    }

    private void count(JobRun run) {
        List.of(restated, deleted.summary()).forEach(files -> run.count(files.getCount(), files.getSizeInBytes()));
    }

    @Override
    public String toString() {
        return Secrets.hidePasswords("drop of " + getFeature() + " from " + log.getTableRoot());
    }
}

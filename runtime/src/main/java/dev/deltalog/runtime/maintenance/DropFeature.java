package dev.deltalog.runtime.maintenance;

import dev.deltalog.model.Protocol;
import dev.deltalog.model.Secrets;
import dev.deltalog.runtime.CommitResult;
import dev.deltalog.runtime.ConcurrentCommitException;
import dev.deltalog.runtime.DeltaLog;
import dev.deltalog.runtime.InvalidCommitException;
import dev.deltalog.runtime.Snapshot;
import dev.deltalog.runtime.Transaction;
import dev.deltalog.runtime.UnsupportedTableException;
import dev.deltalog.runtime.internal.checkpoint.WrittenCheckpoint;
import dev.deltalog.runtime.internal.protocol.FeatureDrop.Trace;
import dev.deltalog.runtime.internal.snapshot.TableState;
import dev.deltalog.runtime.internal.upkeep.Checkpointer;
import dev.deltalog.runtime.internal.upkeep.CleanupPlan;
import dev.deltalog.runtime.jobs.internal.Insides;
import dev.deltalog.runtime.jobs.internal.JobRun;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Function;

/**
 * A plan to take a feature out of a table's protocol, so that clients which lack it can use the table again. Applying it takes
 * several commits, each of which leaves a valid table, so a drop that was cut short can be planned again. Making the plan changes
 * nothing.
 *
 * <p>A feature that readers must know is replaced by the writer feature {@code checkpointProtection}. Dropping that one in turn
 * <b>deletes the table's older history</b>: see {@link #getDeletedLogFiles}.
 */
public final class DropFeature {
    private static final String OPERATION = "DROP FEATURE";

    /** Delta Spark tries this many checkpoints before it gives up, and must never get past them to older commits. */
    private static final int BARRIER_CHECKPOINTS = 3;

    private static final int MAX_ATTEMPTS = 200;

    private final DeltaLog log;
    private final DropConditions conditions;
    private final DropCommits commits;
    private final long version;
    private final Protocol protocol;
    private final FileSummary restated;
    private final FileTally deleted = new FileTally();
    private final List<Step> preparations = new ArrayList<>();
    private boolean spent;

    private record Step(String description, Consumer<JobRun> work) {}

    private DropFeature(DeltaLog log, String name, JobRun run) {
        Snapshot snapshot = newest(log);
        this.log = log;
        this.version = snapshot.getVersion();
        this.conditions = new DropConditions(log, snapshot, name);
        this.commits = new DropCommits(conditions);
        conditions.check(snapshot, run);
        this.protocol =
                Insides.of(commits.lowerProtocol(snapshot)).prepare(OPERATION).protocol();
        this.restated = conditions.withRowIds(snapshot, run);
        planPreparations(snapshot);
        count(run);
    }

    /**
     * Plans to drop a feature, such as {@code deletionVectors}. For {@code typeWidening} and {@code columnMapping}, it may read
     * the footer of every data file.
     *
     * @throws InvalidCommitException if the table lacks the feature or still needs it, or if it cannot be dropped at all. The
     *     message names any files that must be rewritten first.
     * @throws UnsupportedTableException if the table has an unknown feature, or a catalog that does not allow this
     */
    public static DropFeature plan(DeltaLog log, String name) {
        Objects.requireNonNull(name, "name");
        return JobRun.planning(Insides.of(log), OPERATION, run -> new DropFeature(log, name, run));
    }

    /** The feature's name, as the specification spells it. */
    public String getFeature() {
        return conditions.feature.wireName();
    }

    /** The newest version when the plan was made. */
    public long getCurrentVersion() {
        return version;
    }

    /** The table's protocol afterwards. */
    public Protocol getProtocol() {
        return protocol;
    }

    /** What comes before the commit that lowers the protocol, in order, and in words for people. */
    public List<String> getPreparations() {
        return preparations.stream().map(Step::description).toList();
    }

    /** The data files that are added again without their row ids. They are not rewritten. */
    public FileSummary getRestatedFiles() {
        return restated;
    }

    /** The log files that are deleted for good, with the versions that they hold. Only {@code checkpointProtection} has any. */
    public FileSummary getDeletedLogFiles() {
        return deleted.summary();
    }

    /**
     * Drops the feature from the newest version, which is checked afresh. Other writers may go on appending, but a transaction
     * that is open while the metadata or the protocol changes fails. A plan is applied once.
     *
     * @return the commit that lowered the protocol
     * @throws InvalidCommitException if the table has come to need the feature since the plan was made
     * @throws ConcurrentCommitException if other writers won every race for one of the commits
     */
    public synchronized CommitResult apply() {
        if (spent) {
            throw new IllegalStateException("apply() was already called. Make a new plan");
        }
        spent = true;
        return JobRun.applying(Insides.of(log), OPERATION, run -> {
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
            TableState state = Insides.of(log.snapshotAt(empty));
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
        return Insides.snapshotOf(Insides.of(log.snapshot()).fromLogAlone());
    }

    private void count(JobRun run) {
        List.of(restated, deleted.summary()).forEach(files -> run.count(files.getCount(), files.getSizeInBytes()));
    }

    @Override
    public String toString() {
        return Secrets.hidePasswords("drop of " + getFeature() + " from " + log.getTableRoot());
    }
}

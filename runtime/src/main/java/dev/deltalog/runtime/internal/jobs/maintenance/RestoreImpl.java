package dev.deltalog.runtime.internal.jobs.maintenance;

import dev.deltalog.model.CommitInfo;
import dev.deltalog.model.JsonObject;
import dev.deltalog.model.JsonValue;
import dev.deltalog.model.Metadata;
import dev.deltalog.model.Protocol;
import dev.deltalog.model.Secrets;
import dev.deltalog.runtime.CommitResult;
import dev.deltalog.runtime.DeltaLog;
import dev.deltalog.runtime.InvalidCommitException;
import dev.deltalog.runtime.MaintenanceKind;
import dev.deltalog.runtime.Snapshot;
import dev.deltalog.runtime.Transaction;
import dev.deltalog.runtime.internal.protocol.Protocols;
import dev.deltalog.runtime.internal.report.JobRun;
import dev.deltalog.runtime.internal.snapshot.TableState;
import dev.deltalog.runtime.internal.table.DeltaLogImpl;
import dev.deltalog.runtime.internal.table.SnapshotImpl;
import dev.deltalog.runtime.internal.table.TransactionImpl;
import dev.deltalog.runtime.internal.txn.PendingTransaction;
import dev.deltalog.runtime.internal.txn.PreparedCommit;
import dev.deltalog.runtime.internal.upkeep.PlannedJob;
import dev.deltalog.runtime.maintenance.FileSummary;
import dev.deltalog.runtime.maintenance.Restore;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Makes and applies the plan of {@link Restore}. */
public final class RestoreImpl extends Restore {
    private static final String OPERATION = "RESTORE";

    private final PlannedJob job;
    private final DeltaLog log;

    private final TableState current;

    private final long version;

    private final RestoredFiles files;

    private final Metadata metadata;

    private final Protocol protocol;

    private final List<String> warnings;

    /** Null if the version is the newest. */
    private final @Nullable Transaction transaction;

    private RestoreImpl(DeltaLog log, Supplier<Snapshot> wanted, Optional<Instant> time, JobRun run) {
        this.log = log;
        TableState target = SnapshotImpl.stateOf(wanted.get()).fromLogAlone();
        Transaction restoring = log.snapshot().newTransaction();
        PendingTransaction pending = TransactionImpl.pendingOf(restoring);
        pending.snapshot().confirmFromLog();
        this.current = pending.snapshot().state();
        this.version = target.version();
        this.job = new PlannedJob(current.table(), OPERATION, current, MaintenanceKind.RESTORE);
        if (version == current.version()) {
            this.files = RestoredFiles.NONE;
            this.metadata = current.metadata();
            this.protocol = current.protocol();
            this.warnings = List.of();
            this.transaction = null;
            return;
        }
        checkRetention();
        pending.takeOver(
                target, Protocols.merge(current.protocol(), target.protocol()), RestoredMetadata.of(target, current));
        this.files = RestoredFiles.compare(target, current, pending, run);
        checkFilesExist(pending, run);
        describe(restoring, time);
        PreparedCommit prepared = pending.prepare(OPERATION);
        this.metadata = prepared.metadata();
        this.protocol = prepared.protocol();
        this.warnings = prepared.warnings();
        this.transaction = restoring;
        count(run);
    }

    public static Restore plan(DeltaLog log, long version) {
        return plan(log, () -> log.snapshotAt(version), Optional.empty());
    }

    public static Restore plan(DeltaLog log, Instant time) {
        return plan(log, () -> log.snapshotAt(time), Optional.of(time));
    }

    private static Restore plan(DeltaLog log, Supplier<Snapshot> wanted, Optional<Instant> time) {
        return JobRun.planning(
                DeltaLogImpl.tableOf(log).reporter(), OPERATION, run -> new RestoreImpl(log, wanted, time, run));
    }

    @Override
    public long getVersion() {
        return version;
    }

    @Override
    public long getCurrentVersion() {
        return current.version();
    }

    @Override
    public FileSummary getRestoredFiles() {
        return files.restored();
    }

    @Override
    public FileSummary getRemovedFiles() {
        return files.removed();
    }

    @Override
    public Metadata getMetadata() {
        return metadata;
    }

    @Override
    public Protocol getProtocol() {
        return protocol;
    }

    @Override
    public List<String> getWarnings() {
        return warnings;
    }

    @Override
    public Optional<CommitResult> apply() {
        return job.applyOnce(run -> Optional.ofNullable(transaction).map(restoring -> {
            checkRetention();
            PendingTransaction pending = TransactionImpl.pendingOf(restoring);
            CommitResult result = VacuumExclusion.during(current, pending.adds()::stream, keepAlive -> {
                checkFilesExist(pending, run);
                run.step("committing", Optional.empty());
                keepAlive.run();
                return restoring.commit(OPERATION);
            });
            count(run);
            return result;
        }));
    }

    @Override
    public void dryRun() {
        if (transaction != null) {
            VacuumExclusion.checkNoneRuns(
                    current, TransactionImpl.pendingOf(transaction).adds()::stream);
        }
    }

    private void checkRetention() {
        MissingFiles.unprotected(log.snapshotAt(version + 1), current).ifPresent(reason -> {
            throw refusal(
                    "it was replaced " + reason + ". The restore sets it back to the value of the restored version");
        });
    }

    private void checkFilesExist(PendingTransaction pending, JobRun run) {
        MissingFiles.among(pending.adds()::stream, current.table(), run).ifPresent(reason -> {
            throw refusal(reason);
        });
    }

    private void describe(Transaction restoring, Optional<Instant> time) {
        JsonObject parameters = JsonObject.empty()
                .with("version", time.isEmpty() ? JsonValue.of(Long.toString(version)) : JsonValue.NULL)
                .with(
                        "timestamp",
                        time.map(instant -> JsonValue.of(instant.toString())).orElse(JsonValue.NULL));
        restoring
                .apply(CommitInfo.builder().operationParameters(parameters).build())
                .metric("numRestoredFiles", files.restored().getCount())
                .metric("restoredFilesSize", files.restored().getSizeInBytes())
                .metric("numRemovedFiles", files.removed().getCount())
                .metric("removedFilesSize", files.removed().getSizeInBytes())
                .metric("numOfFilesAfterRestore", files.after().getCount())
                .metric("tableSizeAfterRestore", files.after().getSizeInBytes());
    }

    private void count(JobRun run) {
        List.of(files.restored(), files.removed()).forEach(some -> run.count(some.getCount(), some.getSizeInBytes()));
    }

    private InvalidCommitException refusal(String reason) {
        return new InvalidCommitException(
                "Cannot restore version " + version + " of " + current.table().root() + ": " + reason);
    }

    @Override
    public String toString() {
        return Secrets.hidePasswords(
                "restore of " + current.table().root() + " from version " + current.version() + " to " + version);
    }
}

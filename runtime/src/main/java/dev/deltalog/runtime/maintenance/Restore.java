package dev.deltalog.runtime.maintenance;

import dev.deltalog.model.CommitInfo;
import dev.deltalog.model.JsonObject;
import dev.deltalog.model.JsonValue;
import dev.deltalog.model.Metadata;
import dev.deltalog.model.Protocol;
import dev.deltalog.model.Secrets;
import dev.deltalog.runtime.CommitResult;
import dev.deltalog.runtime.ConcurrentCommitException;
import dev.deltalog.runtime.DeltaLog;
import dev.deltalog.runtime.InvalidCommitException;
import dev.deltalog.runtime.MaintenanceKind;
import dev.deltalog.runtime.Snapshot;
import dev.deltalog.runtime.TableBusyException;
import dev.deltalog.runtime.Transaction;
import dev.deltalog.runtime.UnsupportedTableException;
import dev.deltalog.runtime.VersionNotFoundException;
import dev.deltalog.runtime.internal.protocol.Protocols;
import dev.deltalog.runtime.internal.protocol.TableProperty;
import dev.deltalog.runtime.internal.snapshot.TableState;
import dev.deltalog.runtime.internal.txn.PendingTransaction;
import dev.deltalog.runtime.internal.txn.PreparedCommit;
import dev.deltalog.runtime.internal.upkeep.WriteAccess;
import dev.deltalog.runtime.jobs.internal.Insides;
import dev.deltalog.runtime.jobs.internal.JobRun;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * A plan to bring back an earlier version of a table, with its files, its schema and its properties. Applying it adds one commit,
 * so the versions in between stay readable and a restore can itself be undone. Making the plan changes nothing.
 */
public final class Restore {
    private static final String OPERATION = "RESTORE";

    private final DeltaLog log;
    private final TableState current;
    private final long version;
    private final RestoredFiles files;
    private final Metadata metadata;
    private final Protocol protocol;
    private final List<String> warnings;

    /** Null if the version is the newest. */
    private final @Nullable Transaction transaction;

    private boolean spent;

    private Restore(DeltaLog log, Supplier<Snapshot> wanted, Optional<Instant> time, JobRun run) {
        this.log = log;
        TableState target = Insides.of(wanted.get()).fromLogAlone();
        Transaction restoring = log.snapshot().newTransaction();
        PendingTransaction pending = Insides.of(restoring);
        pending.snapshot().confirmFromLog();
        this.current = pending.snapshot().state();
        this.version = target.version();
        WriteAccess.require(current, MaintenanceKind.RESTORE);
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

    /**
     * Plans to restore a version.
     *
     * @throws VersionNotFoundException if the version cannot be rebuilt
     * @throws InvalidCommitException if a data file or a deletion vector of the version is gone, if VACUUM is free to delete
     *     them, or if the commit would break a rule
     * @throws UnsupportedOperationException if files would be removed from an append-only table
     * @throws UnsupportedTableException if the table has an unknown feature, or a catalog that does not allow this
     */
    public static Restore plan(DeltaLog log, long version) {
        return plan(log, () -> log.snapshotAt(version), Optional.empty());
    }

    /** Plans to restore the newest version at a time, which must lie within the log. It fails as {@link #plan(DeltaLog, long)} does. */
    public static Restore plan(DeltaLog log, Instant time) {
        return plan(log, () -> log.snapshotAt(time), Optional.of(time));
    }

    private static Restore plan(DeltaLog log, Supplier<Snapshot> wanted, Optional<Instant> time) {
        return JobRun.planning(Insides.of(log), OPERATION, run -> new Restore(log, wanted, time, run));
    }

    /** The version to bring back. */
    public long getVersion() {
        return version;
    }

    /** The newest version when the plan was made. */
    public long getCurrentVersion() {
        return current.version();
    }

    /** The files that come back. One whose deletion vector changes is both restored and removed. */
    public FileSummary getRestoredFiles() {
        return files.restored();
    }

    /** The files that leave the table. They stay in storage until a VACUUM. */
    public FileSummary getRemovedFiles() {
        return files.removed();
    }

    /** The table's metadata afterwards. */
    public Metadata getMetadata() {
        return metadata;
    }

    /** The table's protocol afterwards. It supports all that either version does. */
    public Protocol getProtocol() {
        return protocol;
    }

    /** What {@link CommitResult#getWarnings} will say. */
    public List<String> getWarnings() {
        return warnings;
    }

    /**
     * Checks again that the files exist, commits, and writes a checkpoint. A plan is applied once.
     *
     * @return empty if the version was the newest, so that there was nothing to commit
     * @throws TableBusyException if a vacuum is running
     * @throws ConcurrentCommitException if the table's files or its definition have changed since the plan was made
     */
    public synchronized Optional<CommitResult> apply() {
        if (spent) {
            throw new IllegalStateException("apply() was already called. Make a new plan");
        }
        return Optional.ofNullable(transaction)
                .map(restoring -> JobRun.applying(current.table(), OPERATION, run -> {
                    spent = true;
                    WriteAccess.require(current, MaintenanceKind.RESTORE);
                    checkRetention();
                    PendingTransaction pending = Insides.of(restoring);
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

    /** The version's files became garbage no earlier than the next commit, and VACUUM spares them for the retention. */
    private void checkRetention() {
        TableProperty property = TableProperty.DELETED_FILE_RETENTION;
        Duration retention =
                property.duration(property.orDefault(current.metadata())).orElseThrow();
        Instant now = current.table().clock().instant();
        Optional<Instant> replaced = log.snapshotAt(version + 1)
                .timestamp()
                .filter(time -> Duration.between(time, now).compareTo(retention) > 0);
        if (replaced.isPresent()) {
            throw refusal("it was replaced at " + replaced.get() + ", longer ago than " + property
                    + " allows, so a VACUUM may delete its files at any moment. Raise that property first."
                    + " The restore sets it back to the value of the restored version");
        }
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

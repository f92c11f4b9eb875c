package dev.deltalog.runtime.internal.jobs.maintenance;

import dev.deltalog.model.Metadata;
import dev.deltalog.model.Protocol;
import dev.deltalog.model.Secrets;
import dev.deltalog.runtime.CommitResult;
import dev.deltalog.runtime.DeltaLog;
import dev.deltalog.runtime.InvalidCommitException;
import dev.deltalog.runtime.MaintenanceKind;
import dev.deltalog.runtime.Snapshot;
import dev.deltalog.runtime.Transaction;
import dev.deltalog.runtime.internal.protocol.ClusteringDomain;
import dev.deltalog.runtime.internal.protocol.Protocols;
import dev.deltalog.runtime.internal.protocol.SchemaField;
import dev.deltalog.runtime.internal.protocol.TableDefinition;
import dev.deltalog.runtime.internal.protocol.TableProperty;
import dev.deltalog.runtime.internal.report.JobRun;
import dev.deltalog.runtime.internal.snapshot.TableState;
import dev.deltalog.runtime.internal.table.DeltaLogImpl;
import dev.deltalog.runtime.internal.table.SnapshotImpl;
import dev.deltalog.runtime.internal.table.TransactionImpl;
import dev.deltalog.runtime.internal.txn.PendingTransaction;
import dev.deltalog.runtime.internal.txn.PreparedCommit;
import dev.deltalog.runtime.internal.txn.Purpose;
import dev.deltalog.runtime.internal.upkeep.PlannedJob;
import dev.deltalog.runtime.internal.upkeep.SafetyGate;
import dev.deltalog.runtime.maintenance.FileSummary;
import dev.deltalog.runtime.maintenance.Revert;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;

/** Makes and applies the plan of {@link Revert}. */
public final class RevertImpl extends Revert {
    private static final String OPERATION = "REVERT";

    private final PlannedJob job;
    private final Snapshot reverted;
    private final Transaction transaction;
    private final PendingTransaction pending;
    private final TableState current;
    private final RevertedCommit commit;
    private final RevertedFiles files;
    private final boolean isEmpty;
    private final Metadata metadata;
    private final List<String> warnings = new ArrayList<>();

    private RevertImpl(DeltaLog log, long version, JobRun run) {
        this.reverted = log.snapshotAt(version);
        this.transaction = log.snapshot().newTransaction();
        this.pending = TransactionImpl.pendingOf(transaction);
        pending.snapshot().confirmFromLog();
        this.current = pending.snapshot().state();
        this.job = new PlannedJob(current.table(), OPERATION, current, MaintenanceKind.RESTORE);
        if (version == 0) {
            throw RevertedCommit.refusal(
                    current.table(), version, "it created the table, so there is nothing to go back to");
        }
        if (current.version() < version) {
            throw RevertedCommit.refusal(current.table(), version, "the log now ends at version " + current.version());
        }
        TableState before = SnapshotImpl.stateOf(log.snapshotAt(version - 1)).fromLogAlone();
        TableState after = SnapshotImpl.stateOf(reverted).fromLogAlone();
        this.commit = new RevertedCommit(after, pending.snapshot(), run);
        pending.setPurpose(new Purpose.Undo());
        boolean redefines = revertDefinition(before, after);
        boolean setsDomains = revertDomains(before);
        run.step("comparing the versions", Optional.empty());
        this.files = new RevertedFiles(commit, before, pending);
        SafetyGate.pass(current);
        this.isEmpty = !redefines
                && !setsDomains
                && getRestoredFiles().getCount() + getRemovedFiles().getCount() == 0;
        checkFiles(run);
        this.metadata = isEmpty ? current.metadata() : prepare(redefines).metadata();
        if (!Protocols.includes(before.protocol(), after.protocol())) {
            warnings.add("Version " + version + " raised the protocol, which stays. To lower it, drop the feature");
        }
        count(run);
    }

    public static Revert plan(DeltaLog log, long version) {
        return JobRun.planning(
                DeltaLogImpl.tableOf(log).reporter(), OPERATION, run -> new RevertImpl(log, version, run));
    }

    /** Says whether there is anything of the definition to take back. */
    private boolean revertDefinition(TableState before, TableState after) {
        Protocol protocol = Protocols.merge(current.protocol(), before.protocol());
        Metadata earlier = RestoredMetadata.of(before, current);
        TableProperty retention = TableProperty.DELETED_FILE_RETENTION;
        if (!retention.copy(after.metadata(), current.metadata()).equals(current.metadata())) {
            earlier = retention.copy(current.metadata(), earlier);
        }
        if (Protocols.includes(current.protocol(), protocol)
                && RevertedCommit.withoutMarks(protocol, earlier)
                        .equals(RevertedCommit.withoutMarks(protocol, current.metadata()))
                && clustering(before).equals(clustering(current))) {
            return false;
        }
        if (commit.laterWriter().isEmpty()) {
            pending.takeOver(before, protocol, earlier);
            return true;
        }
        TableDefinition then = new TableDefinition(protocol, earlier);
        TableDefinition now = new TableDefinition(current.protocol(), current.metadata());
        onlyIn(now, then).ifPresent(column -> {
            throw misfit("they would lose " + column);
        });
        commit.laterRewriter()
                .ifPresent(later -> onlyIn(then, now).ifPresent(column -> {
                    throw commit.refusal(
                            later + " rewrote files without " + column + ", whose values would not come back");
                }));
        pending.redefineAs(before, protocol, earlier);
        return true;
    }

    private static Optional<SchemaField> onlyIn(TableDefinition table, TableDefinition other) {
        return table.fields()
                .filter(column -> other.atPhysicalPath(column.physicalPath()).isEmpty())
                .findFirst();
    }

    private static List<List<String>> clustering(TableState state) {
        return Optional.ofNullable(state.domains().get(ClusteringDomain.NAME))
                .map(ClusteringDomain::columns)
                .orElse(List.of());
    }

    private boolean revertDomains(TableState before) {
        List<String> changed = commit.domains().stream()
                .filter(name -> !Objects.equals(
                        before.domains().get(name), current.domains().get(name)))
                .toList();
        changed.forEach(name -> Optional.ofNullable(before.domains().get(name))
                .ifPresentOrElse(pending::accept, () -> pending.removeDomain(name)));
        return !changed.isEmpty();
    }

    private PreparedCommit prepare(boolean redefines) {
        transaction
                .parameter("version", Long.toString(getVersion()))
                .metric("numRestoredFiles", getRestoredFiles().getCount())
                .metric("restoredFilesSize", getRestoredFiles().getSizeInBytes())
                .metric("numRemovedFiles", getRemovedFiles().getCount())
                .metric("removedFilesSize", getRemovedFiles().getSizeInBytes());
        try {
            PreparedCommit prepared = pending.prepare(OPERATION);
            warnings.addAll(prepared.warnings());
            return prepared;
        } catch (InvalidCommitException e) {
            throw redefines && pending.isUndo() ? misfit(String.valueOf(e.getMessage())) : e;
        }
    }

    private InvalidCommitException misfit(String reason) {
        return commit.refusal(
                commit.laterWriter().orElseThrow() + " wrote files under the definition that would go: " + reason);
    }

    private void checkFiles(JobRun run) {
        if (files.needsGarbage()) {
            MissingFiles.unprotected(reverted, current).ifPresent(reason -> {
                throw commit.refusal("it was committed " + reason);
            });
        }
        MissingFiles.among(pending.adds()::stream, current.table(), run).ifPresent(reason -> {
            throw commit.refusal(reason);
        });
    }

    private void count(JobRun run) {
        List.of(getRestoredFiles(), getRemovedFiles())
                .forEach(some -> run.count(some.getCount(), some.getSizeInBytes()));
    }

    @Override
    public long getVersion() {
        return reverted.getVersion();
    }

    @Override
    public long getCurrentVersion() {
        return current.version();
    }

    @Override
    public FileSummary getRestoredFiles() {
        return files.restored.summary();
    }

    @Override
    public FileSummary getRemovedFiles() {
        return files.removed.summary();
    }

    @Override
    public Metadata getMetadata() {
        return metadata;
    }

    @Override
    public boolean isEmpty() {
        return isEmpty;
    }

    @Override
    public List<String> getWarnings() {
        return List.copyOf(warnings);
    }

    @Override
    public Optional<CommitResult> apply() {
        return job.applyOnce(run -> isEmpty
                ? Optional.empty()
                : Optional.of(VacuumExclusion.during(current, pending.adds()::stream, keepAlive -> {
                    checkFiles(run);
                    run.step("committing", Optional.empty());
                    keepAlive.run();
                    CommitResult result = transaction.commit(OPERATION);
                    count(run);
                    return result;
                })));
    }

    @Override
    public void dryRun() {
        VacuumExclusion.checkNoneRuns(current, pending.adds()::stream);
    }

    @Override
    public String toString() {
        return Secrets.hidePasswords(
                "revert of version " + getVersion() + " of " + current.table().root());
    }
}

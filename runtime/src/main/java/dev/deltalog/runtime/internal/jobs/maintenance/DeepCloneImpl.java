package dev.deltalog.runtime.internal.jobs.maintenance;

import dev.deltalog.model.AddFile;
import dev.deltalog.model.Metadata;
import dev.deltalog.model.Protocol;
import dev.deltalog.model.Secrets;
import dev.deltalog.model.types.StructType;
import dev.deltalog.runtime.CommitResult;
import dev.deltalog.runtime.DeltaLog;
import dev.deltalog.runtime.MaintenanceKind;
import dev.deltalog.runtime.Snapshot;
import dev.deltalog.runtime.Transaction;
import dev.deltalog.runtime.internal.checkpoint.AddQuery;
import dev.deltalog.runtime.internal.io.concurrent.Cursors;
import dev.deltalog.runtime.internal.jobs.FileSearch;
import dev.deltalog.runtime.internal.log.LogListing;
import dev.deltalog.runtime.internal.log.TableContext;
import dev.deltalog.runtime.internal.paths.Fingerprint;
import dev.deltalog.runtime.internal.paths.FingerprintTable;
import dev.deltalog.runtime.internal.protocol.ClusteringDomain;
import dev.deltalog.runtime.internal.protocol.Protocols;
import dev.deltalog.runtime.internal.protocol.TableProperty;
import dev.deltalog.runtime.internal.report.JobRun;
import dev.deltalog.runtime.internal.snapshot.TableState;
import dev.deltalog.runtime.internal.table.DeltaLogImpl;
import dev.deltalog.runtime.internal.table.SnapshotImpl;
import dev.deltalog.runtime.internal.table.TransactionImpl;
import dev.deltalog.runtime.internal.txn.PendingTransaction;
import dev.deltalog.runtime.internal.txn.PreparedCommit;
import dev.deltalog.runtime.internal.txn.ReadSnapshot;
import dev.deltalog.runtime.internal.upkeep.PlannedJob;
import dev.deltalog.runtime.internal.upkeep.SafetyGate;
import dev.deltalog.runtime.maintenance.Clone;
import dev.deltalog.runtime.maintenance.FileSummary;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.function.ToLongFunction;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Makes and applies the plan of {@link Clone#planDeep}. */
public final class DeepCloneImpl extends Clone {
    private static final String OPERATION = CloneImpl.OPERATION;

    private final PlannedJob job;
    private final TableState source;
    private final DeltaLog log;
    private final TableContext target;
    private final Map<String, String> properties;
    private final CopyNames names;
    private final CopyMarkers markers;
    private final Optional<Snapshot> existing;
    private final Optional<TableState> before;
    private final Transaction transaction;
    private final PendingTransaction pending;
    private final RestoredFiles files;

    /** The paths in the copy of the adds that are new, or whose files it has lost. */
    private final FingerprintTable due = new FingerprintTable();

    /** Those of them that the copy has in its log already. */
    private final FingerprintTable lost = new FingerprintTable();

    private final FileSummary copied;
    private final boolean isUpToDate;

    /** Null while the target is append-only and must lose files, as after an OPTIMIZE of the source. */
    private final @Nullable PreparedCommit prepared;

    private DeepCloneImpl(TableState source, DeltaLog log, Map<String, String> properties, JobRun run) {
        this.source = source;
        this.log = log;
        this.target = DeltaLogImpl.tableOf(log);
        this.properties = Map.copyOf(properties);
        this.job = new PlannedJob(target, OPERATION, source, MaintenanceKind.CLONE);
        this.names = new CopyNames(source);
        this.existing = log.exists() ? Optional.of(log.snapshot()) : Optional.empty();
        this.before = existing.map(snapshot -> SnapshotImpl.stateOf(snapshot).fromLogAlone());
        this.markers = new CopyMarkers(source, target);
        before.ifPresent(this::checkIsOwnCopy);
        this.transaction = existing.map(Snapshot::newTransaction).orElseGet(() -> log.createTable(StructType.of()));
        this.pending = TransactionImpl.pendingOf(transaction);
        ClonedDefinition.give(
                transaction, source, before, properties, source.metadata().getDescription());
        pending.acceptInDirectory(markers::owns);
        this.files = before.map(table -> RestoredFiles.compare(source, names::inCopy, table, table, pending, run))
                .orElseGet(this::addAll);
        pending.adds().forEach(add -> due.add(Fingerprint.of(add.getPath())));
        this.copied = before.isPresent() || markers.hasClaims() ? findLacking(run) : files.after();
        before.ifPresent(this::restate);
        checkSizes(this::dueFiles, source.table(), run);
        ClonedDefinition.describe(transaction.parameter("isShallow", "false"), source, this);
        boolean isAppendOnly = before.filter(table -> TableProperty.APPEND_ONLY.isTrue(table.metadata()))
                .isPresent();
        this.prepared = isAppendOnly && files.removed().getCount() > 0 ? null : pending.prepare(OPERATION);
        this.isUpToDate = due.isEmpty() && changesNothing();
    }

    public static Clone plan(Snapshot source, DeltaLog target, Map<String, String> properties) {
        return JobRun.planning(DeltaLogImpl.tableOf(target).reporter(), OPERATION, run -> {
            DeepCloneImpl plan =
                    new DeepCloneImpl(SnapshotImpl.stateOf(source).fromLogAlone(), target, properties, run);
            run.count(plan.copied.getCount(), plan.copied.getSizeInBytes());
            return plan;
        });
    }

    @Override
    public long getSourceVersion() {
        return source.version();
    }

    @Override
    public FileSummary getFiles() {
        return files.after();
    }

    @Override
    public FileSummary getCopiedFiles() {
        return copied;
    }

    @Override
    public FileSummary getRemovedFiles() {
        return files.removed();
    }

    @Override
    public boolean isUpToDate() {
        return isUpToDate;
    }

    @Override
    public Metadata getMetadata() {
        return prepared == null ? pending.metadata() : prepared.metadata();
    }

    @Override
    public Protocol getProtocol() {
        return pending.protocol();
    }

    @Override
    public List<String> getWarnings() {
        return prepared == null ? List.of() : prepared.warnings();
    }

    @Override
    public CommitResult apply() {
        return job.applyOnce(run -> apply(true, run));
    }

    @Override
    public void dryRun() {
        boolean isNewest = SafetyGate.pass(source).latestVersion() == source.version();
        before.ifPresent(SafetyGate::pass);
        if (!isUpToDate()) {
            if (!isNewest) {
                VacuumExclusion.checkNoneRuns(source, this::dueFiles);
            }
            Lease.checkNoneIsHeld(markers.folder(), Lease.Kind.VACUUM);
        }
    }

    @Override
    public CommitResult applyWithoutMarker() {
        return job.applyOnce(run -> apply(false, run));
    }

    /** A vacuum spares the files of the newest version for its whole retention, so only an older one needs a lease on the source. */
    private CommitResult apply(boolean mayLeaseSource, JobRun run) {
        boolean isNewest = SafetyGate.pass(source).latestVersion() == source.version();
        // Nothing is written, not even a lease, to a directory that was taken since the plan was made.
        before.ifPresentOrElse(SafetyGate::pass, () -> {
            pending.snapshot().verify(LogListing.from(target, 0));
            pending.prepare(OPERATION);
        });
        if (isUpToDate()) {
            return commit(run);
        }
        return isNewest || !mayLeaseSource
                ? copyAndCommit(() -> {}, run)
                : VacuumExclusion.during(source, this::dueFiles, keepAlive -> copyAndCommit(keepAlive, run));
    }

    private CommitResult copyAndCommit(Runnable keepSourceLease, JobRun run) {
        // Until the commit, a vacuum of the target would take the copies for garbage.
        try (Lease lease = Lease.take(markers.folder(), Lease.Kind.RESTORE);
                Stream<AddFile> adds = dueFiles()) {
            FileCopier copier = new FileCopier(source, target, markers, () -> {
                keepSourceLease.run();
                lease.keepAlive();
            });
            if (markers.hasClaims()) {
                copier.deleteTemporaries();
            }
            copier.copy(adds, names, run);
            checkSizes(() -> dueFiles().map(names::inCopy), target, run);
            lease.keepAlive();
            CommitResult result = prepared == null ? commitPastAppendOnly(run) : commit(run);
            markers.releaseClaims();
            run.count(copied.getCount(), copied.getSizeInBytes());
            return result;
        }
    }

    /** The protocol lets no commit remove rows while the property is set. The clone's own commit sets it again. */
    private CommitResult commitPastAppendOnly(JobRun run) {
        existing.orElseThrow()
                .newTransaction()
                .setProperty(TableProperty.APPEND_ONLY.toString(), "false")
                .commit("SET TBLPROPERTIES");
        pending.release();
        DeepCloneImpl rest = new DeepCloneImpl(source, log, properties, run);
        if (rest.copied.getCount() > 0 || rest.prepared == null) {
            throw ClonedDefinition.refusal(source, target, "the target changed meanwhile. Run it again");
        }
        return rest.commit(run);
    }

    private CommitResult commit(JobRun run) {
        run.step("committing", Optional.empty());
        if (changesNothing()) {
            pending.markAlreadyApplied();
        } else {
            try (Stream<AddFile> all = sourceFiles().map(names::inCopy)) {
                markers.announce(getMetadata(), all);
            }
        }
        return transaction.commit(OPERATION);
    }

    private boolean changesNothing() {
        Function<TableState, Optional<List<List<String>>>> clustering =
                table -> Optional.ofNullable(table.domains().get(ClusteringDomain.NAME))
                        .map(ClusteringDomain::columns)
                        .filter(columns -> !columns.isEmpty());
        return pending.adds().isEmpty()
                && files.removed().getCount() == 0
                && before.filter(table -> table.metadata().equals(getMetadata())
                                && Protocols.includes(table.protocol(), getProtocol())
                                && clustering.apply(table).equals(clustering.apply(source)))
                        .isPresent();
    }

    private void checkIsOwnCopy(TableState table) {
        if (!markers.recognize(table)) {
            throw ClonedDefinition.refusal(
                    source,
                    target,
                    "a table is there already that is no deep clone of this source, or was changed since."
                            + " Choose another target, or restore that table to its last CLONE");
        }
    }

    private RestoredFiles addAll() {
        FileTally all = new FileTally();
        Cursors.forEach(source.adds(AddQuery.ALL), file -> {
            AddFile add = names.inCopy(file);
            pending.accept(add);
            all.add(add.getPath(), add.getSize());
        });
        return new RestoredFiles(all.summary(), new FileTally().summary(), all.summary());
    }

    /**
     * The source may have corrected the statistics of a file that the copy keeps. A lost file is logged again too, so that a repair
     * which has found it missing conflicts.
     */
    private void restate(TableState table) {
        ReadSnapshot snapshot = pending.snapshot();
        ToLongFunction<AddFile> statistics =
                file -> Fingerprint.of(file.getStats().orElse("")).low();
        FingerprintTable live = new FingerprintTable(3);
        Cursors.forEach(
                table.adds(AddQuery.ALL),
                file -> live.add(
                        Fingerprint.of(snapshot.fileKey(file)),
                        statistics.applyAsLong(file),
                        file.getBaseRowId().orElse(-1L),
                        file.getDefaultRowCommitVersion().orElse(-1L)));
        Cursors.forEach(source.adds(AddQuery.ALL), logged -> {
            AddFile file = names.inCopy(logged);
            Fingerprint path = Fingerprint.of(file.getPath());
            live.get(Fingerprint.of(snapshot.fileKey(file)))
                    .filter(kept ->
                            lost.contains(path) || (kept[0] != statistics.applyAsLong(file) && !due.contains(path)))
                    .ifPresent(kept -> pending.restate(
                            kept[1] < 0 ? file : file.withBaseRowId(kept[1]).withDefaultRowCommitVersion(kept[2])));
        });
    }

    /** It looks for the files of earlier runs too, so that a backup that has lost one gets it again. */
    private FileSummary findLacking(JobRun run) {
        FileTally lacking = new FileTally();
        FileSearch.among(() -> sourceFiles().map(names::inCopy), target, run, fault -> {
            AddFile add = fault.add();
            Fingerprint path = Fingerprint.of(add.getPath());
            if (due.add(path)) {
                lost.add(path);
            }
            if (fault.file().equals(add.getPath())) {
                lacking.add(add.getPath(), add.getSize());
            }
        });
        return lacking.summary();
    }

    private void checkSizes(Supplier<Stream<AddFile>> adds, TableContext table, JobRun run) {
        FileSearch.among(adds, table, run, fault -> {
            throw ClonedDefinition.refusal(source, target, "in " + table.root() + ", " + fault.message());
        });
    }

    private Stream<AddFile> sourceFiles() {
        return Cursors.stream(source.adds(new AddQuery(null, false)));
    }

    private Stream<AddFile> dueFiles() {
        return sourceFiles()
                .filter(file -> due.contains(Fingerprint.of(names.inCopy(file).getPath())));
    }

    @Override
    public String toString() {
        return Secrets.hidePasswords("deep clone of version " + source.version() + " of "
                + source.table().root() + " at " + target.root());
    }
}

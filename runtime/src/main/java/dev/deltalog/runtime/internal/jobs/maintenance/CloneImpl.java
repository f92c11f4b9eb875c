package dev.deltalog.runtime.internal.jobs.maintenance;

import dev.deltalog.model.AddFile;
import dev.deltalog.model.DeltaLogException;
import dev.deltalog.model.Metadata;
import dev.deltalog.model.Protocol;
import dev.deltalog.model.Secrets;
import dev.deltalog.model.types.StructType;
import dev.deltalog.runtime.CommitOutcomeUnknownException;
import dev.deltalog.runtime.CommitResult;
import dev.deltalog.runtime.DeltaLog;
import dev.deltalog.runtime.InvalidCommitException;
import dev.deltalog.runtime.LogProblemKind;
import dev.deltalog.runtime.MaintenanceKind;
import dev.deltalog.runtime.Snapshot;
import dev.deltalog.runtime.Transaction;
import dev.deltalog.runtime.internal.checkpoint.AddQuery;
import dev.deltalog.runtime.internal.dv.Descriptors;
import dev.deltalog.runtime.internal.io.concurrent.Cursors;
import dev.deltalog.runtime.internal.jobs.FileSearch;
import dev.deltalog.runtime.internal.log.LogListing;
import dev.deltalog.runtime.internal.log.TableContext;
import dev.deltalog.runtime.internal.paths.LogPaths;
import dev.deltalog.runtime.internal.protocol.ProtocolSupport;
import dev.deltalog.runtime.internal.report.JobRun;
import dev.deltalog.runtime.internal.snapshot.TableState;
import dev.deltalog.runtime.internal.table.DeltaLogImpl;
import dev.deltalog.runtime.internal.table.SnapshotImpl;
import dev.deltalog.runtime.internal.table.TransactionImpl;
import dev.deltalog.runtime.internal.txn.PendingTransaction;
import dev.deltalog.runtime.internal.txn.PreparedCommit;
import dev.deltalog.runtime.internal.upkeep.PlannedJob;
import dev.deltalog.runtime.internal.upkeep.WriteAccess;
import dev.deltalog.runtime.maintenance.Clone;
import dev.deltalog.runtime.maintenance.FileSummary;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.LongConsumer;
import java.util.stream.Stream;
import org.apache.hadoop.fs.Path;

/** Makes and applies the plan of {@link Clone}. */
public final class CloneImpl extends Clone {
    static final String OPERATION = "CLONE";

    private final PlannedJob job;
    private final TableState source;

    private final Transaction transaction;

    private final OwningTables owners;

    private final FileSummary files;

    private final PreparedCommit prepared;

    private CloneImpl(TableState source, DeltaLog target, Map<String, String> properties, JobRun run) {
        this.source = source;
        this.owners = new OwningTables(source.table());
        this.job = new PlannedJob(DeltaLogImpl.tableOf(target), OPERATION, source, MaintenanceKind.CLONE);
        Optional<Snapshot> existing = target.exists() ? Optional.of(target.snapshot()) : Optional.empty();
        this.transaction = existing.map(Snapshot::newTransaction).orElseGet(() -> target.createTable(StructType.of()));
        Optional<TableState> before =
                existing.map(snapshot -> SnapshotImpl.stateOf(snapshot).fromLogAlone());
        before.ifPresent(this::checkEmpty);
        PendingTransaction pending = TransactionImpl.pendingOf(transaction);
        ClonedDefinition.give(
                transaction,
                source,
                before,
                properties,
                before.flatMap(table -> table.metadata().getDescription()));
        before.ifPresent(
                table -> ClonedDefinition.checkMappingMode(source, table.protocol(), table.metadata(), target()));
        this.files = addFiles(pending, run);
        ClonedDefinition.describe(transaction, source, this);
        this.prepared = pending.prepare(OPERATION);
        run.count(files.getCount(), files.getSizeInBytes());
    }

    public static Clone plan(Snapshot source, DeltaLog target, Map<String, String> properties) {
        return JobRun.planning(
                DeltaLogImpl.tableOf(target).reporter(),
                OPERATION,
                run -> new CloneImpl(SnapshotImpl.stateOf(source).fromLogAlone(), target, properties, run));
    }

    @Override
    public long getSourceVersion() {
        return source.version();
    }

    @Override
    public FileSummary getFiles() {
        return files;
    }

    @Override
    public FileSummary getCopiedFiles() {
        return new FileTally().summary();
    }

    @Override
    public FileSummary getRemovedFiles() {
        return new FileTally().summary();
    }

    @Override
    public boolean isUpToDate() {
        return false;
    }

    @Override
    public Metadata getMetadata() {
        return prepared.metadata();
    }

    @Override
    public Protocol getProtocol() {
        return prepared.protocol();
    }

    @Override
    public List<String> getWarnings() {
        return prepared.warnings();
    }

    @Override
    public CommitResult apply() {
        return apply(true);
    }

    @Override
    public void dryRun() {
        JobRun.planning(target().reporter(), OPERATION, run -> {
            checkFilesSurvive(owners.markerFolders(), run);
            return files;
        });
    }

    @Override
    public CommitResult applyWithoutMarker() {
        return apply(false);
    }

    private CommitResult apply(boolean marks) {
        return job.applyOnce(run -> {
            List<Runnable> undo = new ArrayList<>();
            try {
                checkFilesSurvive(
                        marks
                                ? markOwners(undo)
                                : List.of(MarkerFolder.of(
                                        source.table(), source.table().root())),
                        run);
                run.step("committing", Optional.empty());
                CommitResult result = transaction.commit(OPERATION);
                run.count(files.getCount(), files.getSizeInBytes());
                return result;
            } catch (DeltaLogException e) {
                if (!(e instanceof CommitOutcomeUnknownException)) {
                    undo.forEach(Runnable::run);
                }
                throw e;
            }
        });
    }

    private List<MarkerFolder> markOwners(List<Runnable> undo) {
        try {
            List<MarkerFolder> folders = owners.markerFolders();
            for (MarkerFolder folder : folders) {
                CloneMarker marker = new CloneMarker(
                        target().root(),
                        prepared.metadata().getId(),
                        Optional.of(source.version())
                                .filter(unused ->
                                        folder.tableRoot().equals(source.table().root())),
                        ProtocolSupport.isCatalogManaged(prepared.protocol()));
                String name = marker.newName();
                undo.add(() -> folder.release(name));
                folder.write(name, marker.toJson());
            }
            return folders;
        } catch (DeltaLogException e) {
            InvalidCommitException refusal =
                    refusal("the marker that keeps a vacuum from deleting the clone's files cannot be written. "
                            + e.getMessage() + ". To do without, use --no-marker");
            refusal.addSuppressed(e);
            throw refusal;
        }
    }

    /** A vacuum that begins from now on sees the markers. An earlier one has spared only the files of the newest version for sure. */
    private void checkFilesSurvive(List<MarkerFolder> folders, JobRun run) {
        TableContext table = source.table();
        LogListing since = LogListing.confirmedFrom(table, source.version());
        WriteAccess.checkSameTable(source, since);
        boolean isNewest = since.latestVersion() == source.version();
        folders.stream()
                .filter(folder -> !isNewest || !folder.tableRoot().equals(table.root()))
                .forEach(folder -> Lease.checkNoneIsHeld(folder, Lease.Kind.VACUUM));
        if (!isNewest) {
            MissingFiles.among(() -> Cursors.stream(source.adds(new AddQuery(null, false))), table, run)
                    .filter(unused -> !isLogWithoutData(run))
                    .ifPresent(reason -> {
                        throw refusal(reason);
                    });
        }
    }

    /** Where no live file exists either, as in a copy of a log alone, a file's absence says nothing about a vacuum. */
    private boolean isLogWithoutData(JobRun run) {
        TableState newest = TableState.latest(source.table());
        AtomicLong absent = new AtomicLong();
        long live = FileSearch.among(
                () -> Cursors.stream(newest.adds(new AddQuery(null, false))),
                source.table(),
                run,
                fault -> absent.addAndGet(
                        fault.kind() == LogProblemKind.MISSING_DATA_FILE && hasNoDirectory(fault.add()) ? 1 : 0));
        return live > 0 && absent.get() == live;
    }

    /** A directory that is left shows that the table had data, and has lost it. */
    private boolean hasNoDirectory(AddFile file) {
        TableContext table = source.table();
        Path directory = table.locate(file.getPath()).getParent();
        return directory.equals(table.root()) || !table.storageOf(directory).exists(directory);
    }

    private TableContext target() {
        return TransactionImpl.pendingOf(transaction).snapshot().table();
    }

    private void checkEmpty(TableState target) {
        try (Stream<AddFile> live = Cursors.stream(target.adds(new AddQuery(null, false)))) {
            if (live.findAny().isPresent()) {
                throw refusal("a table with files is there already");
            }
        }
    }

    private FileSummary addFiles(PendingTransaction pending, JobRun run) {
        TableContext table = source.table();
        String directory = LogPaths.absolute(table.root()).replaceFirst("/?$", "/");
        FileTally tally = new FileTally();
        LongConsumer progress = run.step("listing the source", Optional.empty());
        Cursors.forEach(source.adds(AddQuery.ALL), file -> {
            String path = file.getPath();
            pending.accept(RestoredFiles.addedAgain(file)
                    .withPath(
                            LogPaths.isAbsolute(path)
                                    ? LogPaths.absolute(table.locate(path))
                                    : directory + LogPaths.respell(path))
                    .withDeletionVector(
                            file.getDeletionVector().map(vector -> Descriptors.withAbsolutePath(table.root(), vector)))
                    .withBaseRowId(Optional.empty())
                    .withDefaultRowCommitVersion(Optional.empty()));
            owners.add(file);
            tally.add(path, file.getSize());
            progress.accept(1);
        });
        return tally.summary();
    }

    private InvalidCommitException refusal(String reason) {
        return ClonedDefinition.refusal(source, target(), reason);
    }

    @Override
    public String toString() {
        return Secrets.hidePasswords(
                "clone of version " + source.version() + " of " + source.table().root() + " at " + target().root());
    }
}

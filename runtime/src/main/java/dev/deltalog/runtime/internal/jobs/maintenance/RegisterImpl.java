package dev.deltalog.runtime.internal.jobs.maintenance;

import dev.deltalog.model.AddFile;
import dev.deltalog.model.DeltaLogException;
import dev.deltalog.model.Secrets;
import dev.deltalog.runtime.CommitResult;
import dev.deltalog.runtime.InvalidCommitException;
import dev.deltalog.runtime.Snapshot;
import dev.deltalog.runtime.Transaction;
import dev.deltalog.runtime.internal.footer.FileDescriber;
import dev.deltalog.runtime.internal.log.TableContext;
import dev.deltalog.runtime.internal.parquet.format.Footer;
import dev.deltalog.runtime.internal.report.JobRun;
import dev.deltalog.runtime.internal.snapshot.TableState;
import dev.deltalog.runtime.internal.table.ScanImpl;
import dev.deltalog.runtime.internal.table.SnapshotImpl;
import dev.deltalog.runtime.internal.upkeep.PlannedJob;
import dev.deltalog.runtime.maintenance.FileSummary;
import dev.deltalog.runtime.maintenance.Register;
import java.time.Duration;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.apache.hadoop.fs.Path;

/** Makes and applies the plan of {@link Register}. */
public final class RegisterImpl extends Register {
    private static final String OPERATION = "WRITE";

    /** Half the shortest retention that a vacuum accepts unforced. */
    private static final Duration TOO_YOUNG_FOR_A_VACUUM = Duration.ofHours(12);

    private final PlannedJob job;
    private final TableState state;

    private final Supplier<Transaction> transactions;

    private final List<AddFile> fresh;

    private final List<String> skipped;

    private final FileSummary files;

    private RegisterImpl(Snapshot snapshot, Collection<AddFile> adds, String... rowDutiesMet) {
        this.state = SnapshotImpl.stateOf(snapshot);
        this.job = new PlannedJob(state.table(), OPERATION);
        // By location, so that a file counts once however often and however it is named.
        Map<Path, AddFile> byLocation = new LinkedHashMap<>();
        adds.forEach(add -> byLocation.put(state.table().locate(add.getPath()), add));
        try (Stream<AddFile> live = ScanImpl.filesForJob(snapshot)) {
            this.skipped = live.flatMap(file -> Stream.ofNullable(
                                    byLocation.remove(state.table().locate(file.getPath())))
                            .map(found -> unchanged(file, found)))
                    .map(AddFile::getPath)
                    .sorted()
                    .toList();
        }
        this.fresh = List.copyOf(byLocation.values());
        FileTally tally = new FileTally();
        fresh.forEach(add -> tally.add(add.decodedPath(), add.getSize()));
        this.files = tally.summary();
        this.transactions = () -> snapshot.newTransaction()
                .addAll(fresh)
                // Readers of the feed take whole new files as inserts.
                .rowDutiesMet("changeDataFeed")
                .rowDutiesMet(rowDutiesMet)
                .parameter("mode", "Append")
                .metric("numFiles", files.getCount())
                .metric(
                        "numOutputRows",
                        fresh.stream()
                                .mapToLong(add -> add.numPhysicalRecords().orElse(0L))
                                .sum())
                .metric("numOutputBytes", files.getSizeInBytes());
    }

    public static Register plan(Snapshot snapshot, Collection<AddFile> adds, String... rowDutiesMet) {
        return new RegisterImpl(snapshot, adds, rowDutiesMet);
    }

    @Override
    public List<String> getWarnings() {
        return List.of();
    }

    @Override
    public FileSummary getFiles() {
        return files;
    }

    @Override
    public Map<String, FileSummary> getFilesWithoutBounds() {
        TableContext table = state.table();
        Transaction transaction = transactions.get();
        FileDescriber describer = new FileDescriber(table.root(), transaction.getProtocol(), transaction.getMetadata());
        List<Optional<String>> reasons = table.workers()
                .map(
                        fresh,
                        add -> describer.whyNoBounds(add, () -> {
                            Path file = table.locate(add.getPath());
                            return Footer.read(table.storageOf(file), file);
                        }));
        FilesWithoutBounds found = new FilesWithoutBounds();
        for (int i = 0; i < fresh.size(); i++) {
            AddFile add = fresh.get(i);
            reasons.get(i).ifPresent(reason -> found.add(reason, add.decodedPath(), add.getSize()));
        }
        return found.summaries();
    }

    @Override
    public List<String> getSkippedPaths() {
        return skipped;
    }

    @Override
    public Optional<CommitResult> apply() {
        return job.applyOnce(run -> fresh.isEmpty() ? Optional.empty() : Optional.of(commit(run)));
    }

    @Override
    public void dryRun() {
        if (!fresh.isEmpty()) {
            JobRun.planning(state.table().reporter(), OPERATION, run -> {
                List<AddFile> old = oldFiles();
                VacuumExclusion.checkNoneRuns(state, old::stream);
                checkPresent(old, run);
                return transactions.get().dryRun(OPERATION);
            });
        }
    }

    private List<AddFile> oldFiles() {
        long youngSince = state.table().clock().millis() - TOO_YOUNG_FOR_A_VACUUM.toMillis();
        return fresh.stream()
                .filter(add -> add.getModificationTime() < youngSince)
                .toList();
    }

    private void checkPresent(List<AddFile> files, JobRun run) {
        MissingFiles.among(files::stream, state.table(), run).ifPresent(reason -> {
            throw new InvalidCommitException("Cannot commit to " + state.table().root() + ": " + reason);
        });
    }

    private CommitResult commit(JobRun run) {
        List<AddFile> old = oldFiles();
        return VacuumExclusion.during(state, old::stream, keepAlive -> {
            checkPresent(old, run);
            keepAlive.run();
            CommitResult result = transactions.get().commit(OPERATION);
            run.count(files.getCount(), files.getSizeInBytes());
            return result;
        });
    }

    private static AddFile unchanged(AddFile logged, AddFile found) {
        if (logged.getSize() != found.getSize()) {
            throw overwritten(found, found.getSize() + " bytes", logged.getSize());
        }
        Optional<Long> rows = found.numPhysicalRecords();
        Optional<Long> loggedRows = logged.numPhysicalRecords();
        if (rows.isPresent() && loggedRows.isPresent() && !rows.equals(loggedRows)) {
            throw overwritten(found, rows.get() + " rows", loggedRows.get());
        }
        return found;
    }

    private static DeltaLogException overwritten(AddFile file, String found, long logged) {
        return new DeltaLogException(file.decodedPath() + " was overwritten since the table took it: it has " + found
                + ", and the log says " + logged
                + ". Put the old file back, or remove it with deltalog commit, and add the new one under another name");
    }

    @Override
    public String toString() {
        return Secrets.hidePasswords("registration of " + files.getCount() + " files in "
                + state.table().root());
    }
}

package dev.deltalog.runtime.internal.jobs.maintenance;

import dev.deltalog.model.AddFile;
import dev.deltalog.model.CommitInfo;
import dev.deltalog.model.DeltaLogException;
import dev.deltalog.model.Secrets;
import dev.deltalog.runtime.Commit;
import dev.deltalog.runtime.CommitResult;
import dev.deltalog.runtime.DeltaLog;
import dev.deltalog.runtime.FileStatistics;
import dev.deltalog.runtime.Snapshot;
import dev.deltalog.runtime.Transaction;
import dev.deltalog.runtime.internal.checkpoint.AddQuery;
import dev.deltalog.runtime.internal.footer.FileDescriber;
import dev.deltalog.runtime.internal.footer.StatsFromRows;
import dev.deltalog.runtime.internal.footer.StatsRevision;
import dev.deltalog.runtime.internal.io.concurrent.Batches;
import dev.deltalog.runtime.internal.io.concurrent.Lazy;
import dev.deltalog.runtime.internal.log.TableContext;
import dev.deltalog.runtime.internal.parquet.format.Footer;
import dev.deltalog.runtime.internal.paths.Fingerprint;
import dev.deltalog.runtime.internal.paths.FingerprintTable;
import dev.deltalog.runtime.internal.report.JobRun;
import dev.deltalog.runtime.internal.snapshot.TableState;
import dev.deltalog.runtime.internal.snapshot.history.CommitLog;
import dev.deltalog.runtime.internal.table.DeltaLogImpl;
import dev.deltalog.runtime.internal.table.SnapshotImpl;
import dev.deltalog.runtime.internal.table.TransactionImpl;
import dev.deltalog.runtime.internal.txn.PendingTransaction;
import dev.deltalog.runtime.internal.upkeep.PlannedJob;
import dev.deltalog.runtime.internal.upkeep.SafetyGate;
import dev.deltalog.runtime.internal.upkeep.WriteAccess;
import dev.deltalog.runtime.maintenance.Analyze;
import dev.deltalog.runtime.maintenance.FileSummary;
import dev.deltalog.runtime.maintenance.StatisticsReader;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.LongConsumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.hadoop.fs.Path;

/** Makes and applies the plan of {@link Analyze}. */
public final class AnalyzeImpl extends Analyze {
    private static final String OPERATION = "COMPUTE STATS";
    private static final int FILES_PER_READ = 500;

    private final TableContext table;
    private final PlannedJob job;
    private final Transaction transaction;
    private final FileDescriber describer;
    private final StatsFromRows fromRows;
    private final Lazy<FingerprintTable> computedBySpark = new Lazy<>(this::findComputedBySpark);
    private final FileTally changed = new FileTally();
    private final FileTally distrusted = new FileTally();
    private final FileTally misfits = new FileTally();
    private final FilesWithoutBounds withoutBounds = new FilesWithoutBounds();
    private final List<String> warnings = new ArrayList<>();

    /** A file with the statistics that it is to have. */
    private record Revised(AddFile file, boolean isChanged, boolean losesSome, Optional<String> whyNoBounds) {}

    private AnalyzeImpl(DeltaLog log, Optional<Function<Snapshot, StatisticsReader>> engine, JobRun run) {
        this.transaction = log.snapshot().newTransaction();
        PendingTransaction pending = TransactionImpl.pendingOf(transaction);
        pending.snapshot().confirmFromLog();
        TableState state = pending.snapshot().state();
        WriteAccess.checkWritable(state);
        this.table = state.table();
        this.job = new PlannedJob(table, OPERATION);
        this.describer = new FileDescriber(table.root(), state.protocol(), state.metadata());
        this.fromRows = new StatsFromRows(describer);

        Optional<Lazy<StatisticsReader>> reader =
                engine.map(open -> new Lazy<>(() -> open.apply(new SnapshotImpl(state))));
        try {
            reviseAll(
                    state,
                    reader,
                    run.step(engine.isPresent() ? "reading footers and rows" : "reading footers", Optional.empty()));
        } finally {
            reader.flatMap(Lazy::ifComputed).ifPresent(StatisticsReader::close);
        }
        SafetyGate.pass(state);
        FileSummary left = misfits.summary();
        left.getExamples().forEach(reason -> warnings.add(reason + ". Its statistics stay as they are"));
        if (left.getCount() > warnings.size()) {
            warnings.add((left.getCount() - warnings.size()) + " more files do not fit, and keep their statistics");
        }
        if (getFiles().getCount() > 0) {
            transaction.metric("numFiles", getFiles().getCount());
            warnings.addAll(pending.prepare(OPERATION).warnings());
        }
        run.count(getFiles().getCount(), getFiles().getSizeInBytes());
    }

    public static Analyze plan(DeltaLog log, Optional<Function<Snapshot, StatisticsReader>> engine) {
        return JobRun.planning(
                DeltaLogImpl.tableOf(log).reporter(), OPERATION, run -> new AnalyzeImpl(log, engine, run));
    }

    private void reviseAll(TableState state, Optional<Lazy<StatisticsReader>> reader, LongConsumer progress) {
        List<Revised> lacking = new ArrayList<>();
        try (Batches<AddFile> live = state.adds(AddQuery.ALL)) {
            for (List<AddFile> batch = live.next(); batch != null; batch = live.next()) {
                for (Optional<Revised> revised : table.workers().map(batch, this::revised)) {
                    revised.ifPresent(one -> {
                        if (reader.isPresent() && fromRows.isNeededBy(one.file())) {
                            lacking.add(one);
                        } else {
                            accept(one);
                        }
                    });
                    if (lacking.size() == FILES_PER_READ) {
                        readRows(lacking, reader.orElseThrow().get());
                        lacking.clear();
                    }
                    progress.accept(1);
                }
            }
        }
        if (!lacking.isEmpty()) {
            readRows(lacking, reader.orElseThrow().get());
        }
    }

    private void readRows(List<Revised> batch, StatisticsReader reader) {
        List<FileStatistics> computed =
                reader.read(batch.stream().map(Revised::file).toList());
        if (computed.size() != batch.size()) {
            throw new DeltaLogException(
                    "The engine gave " + computed.size() + " statistics for " + batch.size() + " files");
        }
        table.workers()
                .map(IntStream.range(0, batch.size()).boxed().toList(), i -> withRows(batch.get(i), computed.get(i)))
                .forEach(this::accept);
    }

    /** The footer has the last word, as on the sign of a zero, so that the next analysis finds nothing to change. */
    private Revised withRows(Revised byFooter, FileStatistics computed) {
        AddFile before = byFooter.file();
        AddFile after =
                revised(fromRows.applyTo(before, computed)).map(Revised::file).orElse(before);
        boolean isSame = Objects.equals(after.getTags(), before.getTags())
                && after.getStats().equals(before.getStats());
        return new Revised(
                after,
                byFooter.isChanged() || !isSame,
                false,
                Optional.of("their rows give none").filter(unused -> describer.lacksBounds(after)));
    }

    private void accept(Revised revised) {
        AddFile file = revised.file();
        if (revised.isChanged()) {
            transaction.add(RestoredFiles.complete(file).withDataChange(false));
            changed.add(file.decodedPath(), file.getSize());
        }
        if (revised.losesSome()) {
            distrusted.add(file.decodedPath(), file.getSize());
        }
        revised.whyNoBounds().ifPresent(reason -> withoutBounds.add(reason, file.decodedPath(), file.getSize()));
    }

    /** Empty if the file does not fit. Several threads call it. */
    private Optional<Revised> revised(AddFile file) {
        Path location = table.locate(file.getPath());
        Footer footer = Footer.read(table.storageOf(location), location);
        // Row ids and deletion vectors were made for the logged number of rows.
        boolean countIsFixed =
                file.getBaseRowId().isPresent() || file.getDeletionVector().isPresent();
        if (footer.file().size() != file.getSize()
                || (countIsFixed && file.numPhysicalRecords().orElse(footer.rowCount()) != footer.rowCount())) {
            misfits.add(file.decodedPath() + " has another size or number of rows than the log says", file.getSize());
            return Optional.empty();
        }
        StatsRevision revision;
        try {
            revision = new StatsRevision(describer, file, footer);
        } catch (DeltaLogException misfit) {
            misfits.add(String.valueOf(misfit.getMessage()), file.getSize());
            return Optional.empty();
        }
        Optional<String> stats = revision.revise(() -> computedBySpark.get().contains(printOf(file)));
        AddFile after = stats.map(file::withStats).orElse(file);
        return Optional.of(new Revised(
                after, stats.isPresent(), revision.takesBack(), describer.whyNoBounds(after, () -> footer)));
    }

    /** Spark reads the rows for the statistics of files that it did not write. Its other commits only pass statistics on. */
    private FingerprintTable findComputedBySpark() {
        FingerprintTable paths = new FingerprintTable();
        try (Stream<Commit> history = CommitLog.history(table)) {
            history.filter(commit -> commit.getCommitInfo()
                            .filter(info -> Set.of("CONVERT", OPERATION)
                                    .contains(info.getOperation().orElse("")))
                            .flatMap(CommitInfo::getEngineInfo)
                            .filter(engine -> engine.startsWith("Apache-Spark/"))
                            .isPresent())
                    .flatMap(Commit::lines)
                    .forEach(line -> line.getAdd()
                            .filter(add -> add.getStats().isPresent())
                            .ifPresent(add -> paths.add(printOf(add))));
        }
        return paths;
    }

    private Fingerprint printOf(AddFile file) {
        return Fingerprint.of(table.fileKeys().ofPath(file.getPath()));
    }

    @Override
    public FileSummary getFiles() {
        return changed.summary();
    }

    @Override
    public FileSummary getDistrustedFiles() {
        return distrusted.summary();
    }

    @Override
    public Map<String, FileSummary> getFilesWithoutBounds() {
        return withoutBounds.summaries();
    }

    @Override
    public List<String> getWarnings() {
        return List.copyOf(warnings);
    }

    @Override
    public Optional<CommitResult> apply() {
        return job.applyOnce(run -> {
            run.count(getFiles().getCount(), getFiles().getSizeInBytes());
            return getFiles().getCount() == 0 ? Optional.empty() : Optional.of(transaction.commit(OPERATION));
        });
    }

    @Override
    public String toString() {
        return Secrets.hidePasswords("analysis of " + table.root());
    }
}

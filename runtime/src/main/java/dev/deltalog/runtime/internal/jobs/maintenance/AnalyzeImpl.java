package dev.deltalog.runtime.internal.jobs.maintenance;

import dev.deltalog.model.AddFile;
import dev.deltalog.model.CommitInfo;
import dev.deltalog.model.DeltaLogException;
import dev.deltalog.model.Secrets;
import dev.deltalog.runtime.Commit;
import dev.deltalog.runtime.CommitResult;
import dev.deltalog.runtime.DeltaLog;
import dev.deltalog.runtime.Transaction;
import dev.deltalog.runtime.internal.checkpoint.AddQuery;
import dev.deltalog.runtime.internal.footer.FileDescriber;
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
import dev.deltalog.runtime.internal.table.TransactionImpl;
import dev.deltalog.runtime.internal.txn.PendingTransaction;
import dev.deltalog.runtime.internal.upkeep.PlannedJob;
import dev.deltalog.runtime.internal.upkeep.SafetyGate;
import dev.deltalog.runtime.internal.upkeep.WriteAccess;
import dev.deltalog.runtime.maintenance.Analyze;
import dev.deltalog.runtime.maintenance.FileSummary;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.LongConsumer;
import java.util.stream.Stream;
import org.apache.hadoop.fs.Path;

/** Makes and applies the plan of {@link Analyze}. */
public final class AnalyzeImpl extends Analyze {
    private static final String OPERATION = "COMPUTE STATS";

    private final TableContext table;
    private final PlannedJob job;
    private final Transaction transaction;
    private final FileDescriber describer;
    private final Lazy<FingerprintTable> computedBySpark = new Lazy<>(this::findComputedBySpark);
    private final FileTally changed = new FileTally();
    private final FileTally distrusted = new FileTally();
    private final FileTally misfits = new FileTally();
    private final FilesWithoutBounds withoutBounds = new FilesWithoutBounds();
    private final List<String> warnings = new ArrayList<>();

    private AnalyzeImpl(DeltaLog log, JobRun run) {
        this.transaction = log.snapshot().newTransaction();
        PendingTransaction pending = TransactionImpl.pendingOf(transaction);
        pending.snapshot().confirmFromLog();
        TableState state = pending.snapshot().state();
        WriteAccess.checkWritable(state);
        this.table = state.table();
        this.job = new PlannedJob(table, OPERATION);
        this.describer = new FileDescriber(table.root(), state.protocol(), state.metadata());
        LongConsumer progress = run.step("reading footers", Optional.empty());
        try (Batches<AddFile> live = state.adds(AddQuery.ALL)) {
            for (List<AddFile> batch = live.next(); batch != null; batch = live.next()) {
                table.workers().map(batch, this::revised).forEach(add -> add.ifPresent(transaction::add));
                progress.accept(batch.size());
            }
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

    public static Analyze plan(DeltaLog log) {
        return JobRun.planning(DeltaLogImpl.tableOf(log).reporter(), OPERATION, run -> new AnalyzeImpl(log, run));
    }

    /** The add that restates a file, if its statistics change. Several threads call it. */
    private Optional<AddFile> revised(AddFile file) {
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
        Optional<AddFile> restated = revision.revise(() -> computedBySpark.get().contains(printOf(file)))
                .map(stats -> RestoredFiles.complete(file).withStats(stats).withDataChange(false));
        restated.ifPresent(add -> changed.add(add.decodedPath(), add.getSize()));
        if (revision.takesBack()) {
            distrusted.add(file.decodedPath(), file.getSize());
        }
        describer
                .whyNoBounds(restated.orElse(file), () -> footer)
                .ifPresent(reason -> withoutBounds.add(reason, file.decodedPath(), file.getSize()));
        return restated;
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

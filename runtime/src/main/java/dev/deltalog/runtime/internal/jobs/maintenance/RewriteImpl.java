package dev.deltalog.runtime.internal.jobs.maintenance;

import dev.deltalog.model.AddFile;
import dev.deltalog.model.JsonValue;
import dev.deltalog.model.Secrets;
import dev.deltalog.runtime.CommitResult;
import dev.deltalog.runtime.MaintenanceKind;
import dev.deltalog.runtime.Snapshot;
import dev.deltalog.runtime.Transaction;
import dev.deltalog.runtime.expressions.Expression;
import dev.deltalog.runtime.internal.io.concurrent.Batches;
import dev.deltalog.runtime.internal.log.TableContext;
import dev.deltalog.runtime.internal.parquet.format.Footer;
import dev.deltalog.runtime.internal.protocol.Feature;
import dev.deltalog.runtime.internal.protocol.Protocols;
import dev.deltalog.runtime.internal.protocol.hooks.RowTrackingHooks;
import dev.deltalog.runtime.internal.snapshot.TableState;
import dev.deltalog.runtime.internal.stats.StatsWriter;
import dev.deltalog.runtime.internal.table.SnapshotImpl;
import dev.deltalog.runtime.internal.table.TransactionImpl;
import dev.deltalog.runtime.internal.upkeep.PlannedJob;
import dev.deltalog.runtime.internal.upkeep.WriteAccess;
import dev.deltalog.runtime.maintenance.BinWriter;
import dev.deltalog.runtime.maintenance.FileSummary;
import dev.deltalog.runtime.maintenance.Rewrite;
import dev.deltalog.runtime.maintenance.RewriteBin;
import dev.deltalog.runtime.maintenance.RewriteResult;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Function;
import java.util.function.LongConsumer;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.apache.hadoop.fs.Path;

/** Applies the plan of {@link Rewrite}. */
final class RewriteImpl extends Rewrite {
    static final String OPERATION = "OPTIMIZE";

    // Each is a minute or two of work, which is what a kill loses.
    private static final long BYTES_PER_BATCH = 2L << 30;
    private static final int FILES_PER_BATCH = 20_000;

    private final Snapshot snapshot;
    private final TableState state;
    private final TableContext table;
    private final PlannedJob job;
    private final List<Expression> filters;
    private final List<RewriteBin> bins;
    private final FileSummary files;
    private final List<String> warnings;
    private final Supplier<BinWriter> engine;

    private record Written(RewriteBin bin, List<AddFile> files) {}

    RewriteImpl(
            Snapshot snapshot,
            List<Expression> filters,
            List<RewriteBin> bins,
            List<String> warnings,
            Supplier<BinWriter> engine) {
        this.snapshot = snapshot;
        this.state = SnapshotImpl.stateOf(snapshot);
        this.table = state.table();
        this.job = new PlannedJob(table, OPERATION, state, MaintenanceKind.REWRITE);
        this.filters = filters;
        this.bins = bins;
        this.warnings = warnings;
        this.engine = engine;
        FileTally tally = new FileTally();
        bins.forEach(bin -> bin.getFiles().forEach(file -> tally.add(file.decodedPath(), file.getSize())));
        this.files = tally.summary();
    }

    @Override
    public List<RewriteBin> getBins() {
        return bins;
    }

    @Override
    public FileSummary getFiles() {
        return files;
    }

    @Override
    public List<String> getWarnings() {
        return warnings;
    }

    @Override
    public void dryRun() {
        WriteAccess.require(state, MaintenanceKind.REWRITE);
        if (!bins.isEmpty()) {
            var unused = new PendingBins(state, bins);
        }
    }

    @Override
    public RewriteResult apply() {
        return job.applyOnce(run -> {
            RewriteResult.Builder result = RewriteResult.builder().removedFiles(files);
            FileTally added = new FileTally();
            if (!bins.isEmpty()) {
                PendingBins pending = new PendingBins(state, bins);
                LongConsumer progress = run.step("rewriting", Optional.of(files.getCount()));
                try (BinWriter writer = engine.get();
                        Batches<Written> written = writeAll(writer, progress)) {
                    for (List<Written> batch = nextBatch(written); !batch.isEmpty(); batch = nextBatch(written)) {
                        CommitResult commit = commit(batch, pending);
                        result.addVersions(commit.getVersion()).addAllWarnings(commit.getWarnings());
                        commit.getCheckpointFailure()
                                .ifPresent(failure -> result.addWarnings("The checkpoint of version "
                                        + commit.getVersion() + " failed: " + failure.getMessage()));
                        commit.getManifestFailure()
                                .ifPresent(failure -> result.addWarnings("The symlink manifests of version "
                                        + commit.getVersion() + " failed: " + failure.getMessage()));
                        for (Written one : batch) {
                            run.count(one.bin().getFiles().size(), one.bin().sizeInBytes());
                            one.files().forEach(file -> added.add(file.decodedPath(), file.getSize()));
                        }
                        pending.checkAll();
                    }
                }
            }
            return result.addedFiles(added.summary()).build();
        });
    }

    /** The threads go on while a batch is committed. After one failure, no bin is begun. */
    private Batches<Written> writeAll(BinWriter writer, LongConsumer progress) {
        AtomicReference<RuntimeException> failure = new AtomicReference<>();
        Function<RewriteBin, Written> write = bin -> {
            RuntimeException earlier = failure.get();
            if (earlier != null) {
                throw earlier;
            }
            try {
                Written written = new Written(bin, List.copyOf(writer.write(bin)));
                progress.accept(bin.getFiles().size());
                return written;
            } catch (RuntimeException e) {
                failure.compareAndSet(null, e);
                throw e;
            }
        };
        return table.workers().forProcessor().mapLazily(bins, write);
    }

    private static List<Written> nextBatch(Batches<Written> written) {
        List<Written> batch = new ArrayList<>();
        long bytes = 0;
        long count = 0;
        while (bytes < BYTES_PER_BATCH && count < FILES_PER_BATCH) {
            List<Written> next = written.next();
            if (next == null) {
                break;
            }
            for (Written one : next) {
                batch.add(one);
                bytes += one.bin().sizeInBytes();
                count += one.bin().getFiles().size();
            }
        }
        return batch;
    }

    private CommitResult commit(List<Written> batch, PendingBins pending) {
        Transaction transaction = new SnapshotImpl(pending.catchUp())
                .newTransaction()
                .parameter("predicate", jsonArray(filters.stream().map(Expression::toString)))
                .parameter("zOrderBy", "[]")
                .parameter(
                        "clusterBy",
                        jsonArray(snapshot.getClusteringColumns().stream().map(path -> String.join(".", path))))
                .parameter("auto", "false")
                // The old files are known to be live, so the table is not read again for each batch.
                .vouchForFiles()
                .rowDutiesMet(Protocols.featureNames(state.protocol()).toArray(String[]::new));
        if (Feature.ROW_TRACKING.isActive(state.protocol(), state.metadata())) {
            transaction.tag(
                    RowTrackingHooks.PRESERVED_TAG,
                    Boolean.toString(snapshot.scan().readSpec().hasRowIds()));
        }
        for (Written one : batch) {
            List<AddFile> old = pending.take(one.bin());
            old = one.files().isEmpty() ? table.workers().map(old, this::counted) : old;
            old.forEach(TransactionImpl.pendingOf(transaction)::noteLive);
            transaction.rewrite(old, one.files());
        }
        CommitResult commit = transaction.commit(OPERATION);
        pending.committed(commit.getVersion());
        return commit;
    }

    /** Only exact counts can show that a bin has no row left. */
    private AddFile counted(AddFile file) {
        if (file.numPhysicalRecords().isPresent()) {
            return file;
        }
        Path location = table.locate(file.getPath());
        return file.withStats(new StatsWriter(0)
                .toJson(Footer.read(table.storageOf(location), location).rowCount(), true));
    }

    private static String jsonArray(Stream<String> texts) {
        return JsonValue.of(texts.map(JsonValue::of).toList()).toString();
    }

    @Override
    public String toString() {
        return Secrets.hidePasswords("rewrite of " + files.getCount() + " files in " + table.root());
    }
}

package dev.deltalog.runtime.internal.table;

import dev.deltalog.model.AddFile;
import dev.deltalog.runtime.Aggregates;
import dev.deltalog.runtime.PartitionSummary;
import dev.deltalog.runtime.ReadSpec;
import dev.deltalog.runtime.Scan;
import dev.deltalog.runtime.ScanPage;
import dev.deltalog.runtime.ScanSplit;
import dev.deltalog.runtime.Snapshot;
import dev.deltalog.runtime.expressions.BoundPredicate;
import dev.deltalog.runtime.expressions.Expression;
import dev.deltalog.runtime.expressions.FunctionCall;
import dev.deltalog.runtime.internal.checkpoint.AddQuery;
import dev.deltalog.runtime.internal.io.concurrent.Cursors;
import dev.deltalog.runtime.internal.skipping.FileFilter;
import dev.deltalog.runtime.internal.skipping.PredicateSplitter;
import dev.deltalog.runtime.internal.skipping.WriterFacts;
import dev.deltalog.runtime.internal.snapshot.Aggregation;
import dev.deltalog.runtime.internal.snapshot.PageToken;
import dev.deltalog.runtime.internal.snapshot.Pages;
import dev.deltalog.runtime.internal.snapshot.RowLimit;
import dev.deltalog.runtime.internal.snapshot.ScanReports;
import dev.deltalog.runtime.internal.snapshot.TableState;
import dev.deltalog.runtime.internal.stats.PartitionTotals;
import dev.deltalog.runtime.internal.stats.TableColumn;
import dev.deltalog.runtime.internal.stats.TableLayout;
import dev.deltalog.runtime.internal.txn.ReadSet;
import dev.deltalog.runtime.reports.ScanKind;
import java.time.ZoneId;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A scan of one table state. */
public final class ScanImpl extends Scan {
    private final TableState state;

    private final @Nullable ReadSet reads;

    private final @Nullable Expression predicate;

    private final WriterFacts writers;

    private final AddQuery query;

    private final long limit;

    /** {@code reads} is the read set of the transaction that scans, if one does. */
    public ScanImpl(TableState state, @Nullable ReadSet reads) {
        this(state, reads, null, WriterFacts.NONE, AddQuery.ALL, RowLimit.NONE);
    }

    private ScanImpl(
            TableState state,
            @Nullable ReadSet reads,
            @Nullable Expression predicate,
            WriterFacts writers,
            AddQuery query,
            long limit) {
        this.state = state;
        this.reads = reads;
        this.predicate = predicate;
        this.writers = writers;
        this.query = query;
        this.limit = limit;
    }

    @Override
    public Scan filter(Expression condition) {
        return filtered(predicate == null ? condition : predicate.and(condition), writers);
    }

    @Override
    public Scan trustingFloatMaxima() {
        return knowing(writers.loggingNaN());
    }

    @Override
    public Scan inZone(ZoneId zone) {
        return knowing(writers.inZone(Objects.requireNonNull(zone)));
    }

    @Override
    public Scan withoutStats() {
        return with(new AddQuery(query.filter(), false), limit);
    }

    @Override
    public Scan withRowCountsOnly() {
        return with(new AddQuery(query.filter(), true, true), limit);
    }

    @Override
    public Scan limit(long rows) {
        if (rows < 0) {
            throw new IllegalArgumentException("A limit cannot be negative, but is " + rows);
        }
        return with(query, Math.min(limit, rows));
    }

    @Override
    public Snapshot getSnapshot() {
        return new SnapshotImpl(state);
    }

    @Override
    public Optional<ZoneId> getZone() {
        return Optional.ofNullable(writers.zone());
    }

    @Override
    public Optional<Long> getLimit() {
        return limit == RowLimit.NONE ? Optional.empty() : Optional.of(limit);
    }

    @Override
    public Optional<Expression> residual() {
        FileFilter filter = query.filter();
        return filter == null ? Optional.empty() : filter.residual();
    }

    @Override
    public Optional<BoundPredicate> boundResidual() {
        return Optional.ofNullable(query.filter()).flatMap(FileFilter::boundResidual);
    }

    @Override
    public List<FunctionCall> unknownCalls() {
        return residual().stream()
                .flatMap(PredicateSplitter::unknownCalls)
                .distinct()
                .toList();
    }

    @Override
    public Stream<AddFile> files() {
        checkReaderFeatures();
        return files(ScanKind.FILES, new RowLimit(query, limit));
    }

    /** The live files for a job that reads no rows, whatever features the caller's reader has. */
    public static Stream<AddFile> filesForJob(Snapshot snapshot) {
        return new ScanImpl(SnapshotImpl.stateOf(snapshot), null)
                .files(ScanKind.FILES, new RowLimit(AddQuery.ALL, RowLimit.NONE));
    }

    private Stream<AddFile> files(ScanKind kind, RowLimit wanted) {
        Stream<AddFile> files = Cursors.stream(reports().files(kind, () -> wanted.files(state)));
        if (reads == null) {
            return files;
        }
        reads.scanned(query.filter());
        return files.peek(reads::sawFile);
    }

    @Override
    public Stream<PartitionSummary> partitions() {
        PartitionTotals totals =
                new PartitionTotals(TableLayout.of(state.protocol(), state.metadata()), writers.zone());
        try (Stream<AddFile> files = files(ScanKind.FILES, new RowLimit(query, limit))) {
            files.forEach(totals::add);
        }
        return totals.summaries();
    }

    @Override
    public ScanPage page(int maxFiles) {
        return paged(maxFiles, pages -> pages.first(new RowLimit(query, limit), selection(), maxFiles));
    }

    @Override
    public ScanPage page(String token, int maxFiles) {
        return paged(maxFiles, pages -> pages.after(token, new RowLimit(query, limit), selection(), maxFiles));
    }

    @Override
    public Aggregates aggregate(String... columns) {
        TableLayout layout = TableLayout.of(state.protocol(), state.metadata());
        List<TableColumn> found = Stream.of(columns)
                .map(TableLayout::pathOf)
                .map(layout::require)
                .distinct()
                .toList();
        Aggregation aggregation = new Aggregation(new RowLimit(query, limit), found, writers);
        try (Stream<AddFile> files =
                files(ScanKind.AGGREGATE, new RowLimit(new AddQuery(query.filter(), true), RowLimit.NONE))) {
            aggregation.addAll(files.iterator());
        }
        return new AggregatesImpl(layout, found, aggregation);
    }

    @Override
    public ReadSpec readSpec() {
        state.checkReadable();
        checkReaderFeatures();
        ReadSpec spec = new ReadSpec(state.table().root(), state.protocol(), state.metadata());
        return getZone().map(spec::withWriterZone).orElse(spec);
    }

    @Override
    public List<ScanSplit> splits() {
        checkReaderFeatures();
        if (reads != null) {
            reads.scannedUnseen(query.filter());
        }
        return reports().splits(() -> List.copyOf(state.splits(query)));
    }

    public static long versionOfPage(String token) {
        return PageToken.parse(token).version();
    }

    private ScanPage paged(int maxFiles, Function<Pages, ScanPage> read) {
        if (maxFiles < 1) {
            throw new IllegalArgumentException("A page holds at least 1 file, but " + maxFiles + " were asked for");
        }
        checkReaderFeatures();
        if (reads != null) {
            // Other pages may be read elsewhere.
            reads.scannedUnseen(query.filter());
        }
        return reports().page(() -> read.apply(state.pages()));
    }

    private void checkReaderFeatures() {
        state.table().checkReaderFeatures(state.version(), state.protocol());
    }

    private ScanReports reports() {
        return new ScanReports(state.table().reporter(), state.version(), predicate, limit);
    }

    /** All that decides which files the scan gives. Page tokens hold a hash of this text, so it must stay as it is. */
    private String selection() {
        return limit
                + (predicate == null
                        ? ""
                        : " " + writers.logNaN() + " " + predicate
                                + (writers.zone() == null ? "" : " in " + writers.zone()));
    }

    private Scan with(AddQuery newQuery, long newLimit) {
        return new ScanImpl(state, reads, predicate, writers, newQuery, newLimit);
    }

    private Scan knowing(WriterFacts facts) {
        return predicate == null ? new ScanImpl(state, reads, null, facts, query, limit) : filtered(predicate, facts);
    }

    private Scan filtered(Expression condition, WriterFacts facts) {
        FileFilter filter =
                FileFilter.of(condition, state.protocol(), state.metadata()).knowing(facts);
        return new ScanImpl(state, reads, condition, facts, query.withFilter(filter), limit);
    }
}

package dev.deltalog.runtime;

import dev.deltalog.model.AddFile;
import dev.deltalog.runtime.expressions.Expression;
import dev.deltalog.runtime.internal.checkpoint.AddQuery;
import dev.deltalog.runtime.internal.io.concurrent.Cursors;
import dev.deltalog.runtime.internal.skipping.FileFilter;
import dev.deltalog.runtime.internal.snapshot.TableState;
import dev.deltalog.runtime.internal.txn.ReadSet;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Lists a snapshot's live files, optionally filtered. It is immutable: each method that refines it returns a new scan.
 */
public final class Scan {
    private final TableState state;
    private final @Nullable ReadSet reads;
    private final @Nullable Expression predicate;
    private final boolean trustsFloatMaxima;
    private final AddQuery query;

    /** {@code reads} is the read set of the transaction that scans, if one does. */
    Scan(TableState state, @Nullable ReadSet reads) {
        this(state, reads, null, false, AddQuery.ALL);
    }

    private Scan(
            TableState state,
            @Nullable ReadSet reads,
            @Nullable Expression predicate,
            boolean trustsFloatMaxima,
            AddQuery query) {
        this.state = state;
        this.reads = reads;
        this.predicate = predicate;
        this.trustsFloatMaxima = trustsFloatMaxima;
        this.query = query;
    }

    /**
     * Keeps only the files that may hold a matching row, going by partition values and statistics. Several filters are
     * joined by AND.
     *
     * @throws dev.deltalog.model.DeltaLogException if a column is unknown, or a literal does not fit its column
     */
    public Scan filter(Expression condition) {
        return filtered(predicate == null ? condition : predicate.and(condition), trustsFloatMaxima);
    }

    /**
     * Lets filters skip by the maximum of a {@code float} or {@code double} column, as Delta Spark does. By default
     * {@code x > 100} keeps a file whatever its maximum, because NaN sorts highest and some writers leave it out. Call
     * this if all the table's writers log NaN, as Spark does, or if your engine does not count NaN as above a number.
     */
    public Scan trustingFloatMaxima() {
        return predicate == null ? new Scan(state, reads, null, true, query) : filtered(predicate, true);
    }

    /** Leaves the statistics out of the files, which is faster. A filter still uses them. */
    public Scan withoutStats() {
        return new Scan(state, reads, predicate, trustsFloatMaxima, new AddQuery(query.filter(), false));
    }

    /** The part of the filter that the engine must still apply to the rows of the files. Empty if all rows match. */
    public Optional<Expression> residual() {
        FileFilter filter = query.filter();
        return filter == null ? Optional.empty() : filter.residual();
    }

    /** Streams the files that pass the filter. The notes on {@link Snapshot#files} apply here too. */
    public Stream<AddFile> files() {
        Stream<AddFile> files = Cursors.stream(state.adds(query));
        if (reads == null) {
            return files;
        }
        reads.scanned(query.filter());
        return files.peek(reads::sawFile);
    }

    /**
     * Divides the same files into work units for a distributed engine. Each file is in exactly one split. Planning
     * reads the commits since the checkpoint, but not the checkpoint's file actions.
     */
    public List<ScanSplit> splits() {
        if (reads != null) {
            reads.scannedUnseen(query.filter());
        }
        return state.splits(query).stream()
                .map(split -> new ScanSplit(state.table().root(), split))
                .toList();
    }

    private Scan filtered(Expression condition, boolean trusting) {
        FileFilter filter = FileFilter.of(condition, state.protocol(), state.metadata());
        AddQuery narrowed = new AddQuery(trusting ? filter.trustingFloatMaxima() : filter, query.withStats());
        return new Scan(state, reads, condition, trusting, narrowed);
    }
}

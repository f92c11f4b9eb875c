package dev.deltalog.runtime.internal.parquet;

import dev.deltalog.model.AddFile;
import dev.deltalog.model.StringMap;
import dev.deltalog.runtime.internal.parquet.columns.ColumnReader;
import dev.deltalog.runtime.internal.parquet.columns.ColumnTypes;
import dev.deltalog.runtime.internal.parquet.columns.RecordType;
import dev.deltalog.runtime.internal.parquet.columns.Rows;
import dev.deltalog.runtime.internal.parquet.columns.Scope;
import dev.deltalog.runtime.internal.parquet.columns.Struct;
import dev.deltalog.runtime.internal.parquet.columns.ValueBatch;
import dev.deltalog.runtime.internal.parquet.format.RowGroupSlice;
import dev.deltalog.runtime.internal.report.Count;
import dev.deltalog.runtime.internal.report.Meter;
import dev.deltalog.runtime.internal.skipping.FileFilter;
import org.jspecify.annotations.Nullable;

/**
 * Reads the adds that a filter may match. It applies the filter to the cheapest columns first: partition values, then
 * parsed statistics, then the JSON statistics of rows that have no parsed ones. Actions are built only for the rows
 * that remain.
 */
final class AddReader implements FileActionBatches.Reader<AddFile> {
    private final Scope scope;
    private final @Nullable FileFilter filter;
    private final boolean withStats;
    private final Meter meter;
    private final ColumnReader<StringMap> partitionColumn;
    private final StatsColumn statsColumn;
    private final @Nullable StructStats parsedStats;
    private final Ready<StringMap> partitions = new Ready<>();
    private final Ready<String> stats = new Ready<>();
    private final ColumnReader<AddFile> adds;

    private enum Verdict {
        KEEP,
        SKIP,
        ASK_JSON
    }

    AddReader(Scope scope, @Nullable FileFilter filter, boolean withStats) {
        this.meter = scope.slice().file().context().reporter().meter();
        this.scope = scope;
        this.filter = filter;
        this.withStats = withStats;
        this.partitionColumn =
                new Struct(scope).orElse(ColumnNames.PARTITION_VALUES, ColumnTypes.STRING_MAP, StringMap.of());
        this.statsColumn = new StatsColumn(scope);
        this.parsedStats = filter != null && filter.needsStats() ? StructStats.open(scope, filter.statsSlots()) : null;
        this.adds = AddFileParquet.TYPE.reader(FileActionBatches.withoutDataChange(scope)
                .with(ColumnNames.PARTITION_VALUES, partitions)
                .with(ColumnNames.STATS, stats));
    }

    /** Whether a confirmed footer rules out every add of the row group. They are counted by the slice that starts it. */
    static boolean skipsRowGroup(Scope scope, @Nullable FileFilter filter) {
        RowGroupSlice slice = scope.slice();
        RowGroupAdds adds =
                new RowGroupAdds(slice.group(), scope.parent(), slice.file().usesLegacyCalendar());
        if (filter == null || !slice.file().hasConfirmedFooter() || adds.count() <= 0) {
            return false;
        }
        boolean byPartition = !filter.mayMatchPartitions(adds);
        boolean skips = byPartition || !filter.mayMatchStats(adds);
        if (skips && slice.fromRow() == slice.group().firstRow()) {
            Meter meter = slice.file().context().reporter().meter();
            meter.add(Count.FILES_SEEN, adds.count());
            meter.add(byPartition ? Count.SKIPPED_BY_PARTITION : Count.SKIPPED_BY_STATISTICS, adds.count());
        }
        return skips;
    }

    @Override
    public ValueBatch<AddFile> read(Rows batch) {
        return build(select(batch));
    }

    ValueBatch<NumberedAdd> readNumbered(Rows batch) {
        Rows rows = select(batch);
        ValueBatch<AddFile> built = build(rows);
        ValueBatch<NumberedAdd> numbered = new ValueBatch<>(rows.size());
        for (int i = 0; i < rows.size(); i++) {
            numbered.set(i, new NumberedAdd(rows.get(i), built.get(i)));
        }
        return numbered;
    }

    private Rows select(Rows rows) {
        meter.add(Count.FILES_SEEN, rows.size());
        if (filter != null) {
            Rows inPartitions = byPartition(rows, filter);
            Rows kept = byStats(inPartitions, filter);
            meter.add(Count.SKIPPED_BY_PARTITION, rows.size() - inPartitions.size());
            meter.add(Count.SKIPPED_BY_STATISTICS, inPartitions.size() - kept.size());
            return kept;
        }
        readStats(rows, withStats);
        return rows;
    }

    private ValueBatch<AddFile> build(Rows rows) {
        if (rows.size() == 0) {
            return new ValueBatch<>(0);
        }
        if (filter == null || !filter.needsPartitionValues()) {
            partitions.values = partitionColumn.read(rows, rows.size());
        }
        return RecordType.build(adds, scope, rows, rows.size());
    }

    private Rows byPartition(Rows rows, FileFilter by) {
        if (!by.needsPartitionValues()) {
            partitions.values = ValueBatch.repeat(StringMap.of(), rows.size());
            return by.mayMatchPartition(StringMap.of()) ? rows : narrow(rows, new boolean[rows.size()]);
        }
        partitions.values = partitionColumn.read(rows, rows.size());
        boolean[] wanted = new boolean[rows.size()];
        for (int i = 0; i < wanted.length; i++) {
            StringMap partition = partitions.values.get(i);
            // In an ordered checkpoint, nearly every row has the partition of the row before.
            boolean repeats = i > 0 && partition.equals(partitions.values.get(i - 1));
            wanted[i] = repeats ? wanted[i - 1] : by.mayMatchPartition(partition);
        }
        return narrow(rows, wanted);
    }

    private Rows byStats(Rows rows, FileFilter by) {
        if (!by.needsStats() || rows.size() == 0) {
            readStats(rows, withStats);
            return rows;
        }
        boolean[] wanted = new boolean[rows.size()];
        boolean[] undecided = new boolean[rows.size()];
        boolean anyUndecided = false;
        if (parsedStats != null) {
            parsedStats.load(rows);
        }
        for (int i = 0, kept = 0; i < wanted.length; i++) {
            Verdict verdict = byParsedStats(i, by);
            wanted[i] = verdict != Verdict.SKIP;
            if (wanted[i]) {
                undecided[kept++] = verdict == Verdict.ASK_JSON;
                anyUndecided |= verdict == Verdict.ASK_JSON;
            }
        }
        Rows remaining = narrow(rows, wanted);
        readStats(remaining, withStats || anyUndecided);
        return anyUndecided ? byJson(remaining, undecided, by) : remaining;
    }

    private Verdict byParsedStats(int index, FileFilter by) {
        if (parsedStats == null || !parsedStats.moveTo(index)) {
            return Verdict.ASK_JSON;
        }
        if (!by.mayMatch(partitions.values.get(index), parsedStats)) {
            return Verdict.SKIP;
        }
        return parsedStats.withheldBound() ? Verdict.ASK_JSON : Verdict.KEEP;
    }

    private Rows byJson(Rows rows, boolean[] undecided, FileFilter by) {
        boolean[] wanted = new boolean[rows.size()];
        for (int i = 0; i < wanted.length; i++) {
            wanted[i] = !undecided[i] || by.mayMatch(partitions.values.get(i), stats.values.orNull(i));
        }
        Rows remaining = narrow(rows, wanted);
        stats.values = withStats ? stats.values.keep(wanted, remaining.size()) : new ValueBatch<>(remaining.size());
        return remaining;
    }

    private void readStats(Rows rows, boolean needed) {
        stats.values = needed && rows.size() > 0 ? statsColumn.read(rows) : new ValueBatch<>(rows.size());
    }

    private Rows narrow(Rows rows, boolean[] wanted) {
        Rows kept = rows.keep(wanted);
        partitions.values = partitions.values.keep(wanted, kept.size());
        return kept;
    }

    /** Hands the generated reader a column that filtering has already read. */
    private static final class Ready<T> implements ColumnReader<T> {
        ValueBatch<T> values = new ValueBatch<>(0);

        @Override
        public ValueBatch<T> read(Rows rows, int count) {
            return values;
        }
    }
}

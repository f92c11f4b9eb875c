package dev.deltalog.runtime.internal.parquet;

import dev.deltalog.runtime.CorruptLogException;
import dev.deltalog.runtime.internal.parquet.columns.PresentRows;
import dev.deltalog.runtime.internal.parquet.columns.Rows;
import dev.deltalog.runtime.internal.parquet.columns.Scope;
import dev.deltalog.runtime.internal.parquet.columns.TypedColumn;
import dev.deltalog.runtime.internal.parquet.columns.ValueBatch;
import dev.deltalog.runtime.internal.parquet.format.Field;
import dev.deltalog.runtime.internal.parquet.format.FileHandle;
import dev.deltalog.runtime.internal.parquet.format.ParquetFile;
import dev.deltalog.runtime.internal.parquet.format.RowGroup;
import dev.deltalog.runtime.internal.parquet.format.RowGroupSlice;
import dev.deltalog.runtime.internal.skipping.FileGroup;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** Compares the counts and bounds by which readers skip a row group with its rows. */
final class FooterCheck {
    private FooterCheck() {}

    /** @throws CorruptLogException if the footer hides actions from every reader, with or without a filter */
    static Optional<String> fault(ParquetFile file) {
        Optional<String> fault = Optional.empty();
        try (FileHandle input = file.newHandle()) {
            for (RowGroup group : file.rowGroups()) {
                Supplier<RowGroupSlice> slices =
                        () -> new RowGroupSlice(file, group, input, group.firstRow(), group.endRow());
                for (Field action : file.schema().children()) {
                    RowGroupSlice slice = slices.get();
                    if (group.rowCount() == 0 || action.leaves().isEmpty() || action.isLeaf()) {
                        continue;
                    }
                    if (ParquetLogFile.lacksAction(slice, action)) {
                        checkAbsent(slice, action);
                    } else if (action.name().equals(ColumnNames.ADD)) {
                        fault = fault.or(() -> fault(slices, action));
                    }
                }
            }
        }
        return fault;
    }

    private static void checkAbsent(RowGroupSlice slice, Field action) {
        if (new PresentRows(slice, action).next() != null) {
            throw slice.file().corrupt(action.name(), "the footer counts no values, but the rows have some");
        }
    }

    private static Stream<Field> skippingLeaves(Field add) {
        return Stream.of(ColumnNames.PATH, ColumnNames.PARSED_PARTITION_VALUES, ColumnNames.PARSED_STATS)
                .flatMap(name -> Stream.ofNullable(add.child(name)))
                .flatMap(field -> field.leaves().stream())
                .filter(StatsColumn::isUsable);
    }

    /** One leaf is read at a time, as statistics may have thousands. */
    private static Optional<String> fault(Supplier<RowGroupSlice> slices, Field add) {
        PresentRows finder = new PresentRows(slices.get(), add);
        List<Rows> present =
                Stream.generate(finder::next).takeWhile(Objects::nonNull).toList();
        return skippingLeaves(add)
                .flatMap(leaf -> fault(new Scope(slices.get(), add), leaf, present).stream())
                .findFirst();
    }

    private static Optional<String> fault(Scope adds, Field leaf, List<Rows> present) {
        RowGroup group = adds.slice().group();
        FileGroup.Bounds bounds =
                new RowGroupAdds(group, adds.parent(), adds.slice().file().usesLegacyCalendar()).boundsOf(leaf);

        TypedColumn column = new TypedColumn(adds, leaf);
        long count = 0;
        for (Rows rows : present) {
            ValueBatch<Object> values = column.read(rows, rows.size());
            for (int i = 0; i < rows.size(); i++) {
                Object value = values.orNull(i);
                if (value != null && bounds != null && !bounds.contains(value)) {
                    return Optional.of("the footer's bounds of " + leaf + " leave out the value of row " + rows.get(i));
                }
                count += value == null ? 0 : 1;
            }
        }
        long claimed = group.valueCount(leaf);
        return claimed == -1 || claimed == count
                ? Optional.empty()
                : Optional.of("the footer counts " + claimed + " values of " + leaf + " from row " + group.firstRow()
                        + " on, not " + count);
    }
}

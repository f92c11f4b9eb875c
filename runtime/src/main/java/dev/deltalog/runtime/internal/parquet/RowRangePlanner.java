package dev.deltalog.runtime.internal.parquet;

import dev.deltalog.runtime.internal.parquet.format.Field;
import dev.deltalog.runtime.internal.parquet.format.FileHandle;
import dev.deltalog.runtime.internal.parquet.format.ParquetFile;
import dev.deltalog.runtime.internal.parquet.format.RowGroup;
import dev.deltalog.runtime.internal.parquet.format.RowGroupSlice;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;

/** Splits a file by row group, and a large row group at page boundaries of its largest column. */
final class RowRangePlanner {
    /**
     * The rows in a range. Neighbouring ranges both decode the pages that they share, which costs little at this size.
     */
    static final int ROWS = 50_000;

    /** A range has fewer rows where their values in the largest column would exceed this. */
    private static final long PLAIN_BYTES = 32 << 20;

    private RowRangePlanner() {}

    static List<RowRange> of(ParquetFile file) {
        List<RowRange> pieces = new ArrayList<>();
        try (FileHandle input = file.newHandle()) {
            for (RowGroup group : file.rowGroups()) {
                long from = group.firstRow();
                for (long cut : cuts(new RowGroupSlice(file, group, input, from, group.endRow()))) {
                    pieces.add(new RowRange(from, cut));
                    from = cut;
                }
                if (from < group.endRow()) {
                    pieces.add(new RowRange(from, group.endRow()));
                }
            }
        }
        return pieces;
    }

    private static List<Long> cuts(RowGroupSlice slice) {
        RowGroup group = slice.group();
        List<Field> leaves = slice.file().schema().leaves();
        if (group.rowCount() == 0 || leaves.isEmpty()) {
            return List.of();
        }
        Field largest = Collections.max(leaves, Comparator.comparingLong(group::plainSize));
        long rows = Math.min(ROWS, 2 + PLAIN_BYTES / Math.max(1, group.plainSize(largest) / group.rowCount()));
        if (group.rowCount() < rows + rows / 2) {
            return List.of();
        }
        List<Long> cuts = new ArrayList<>();
        long from = group.firstRow();
        for (long start : slice.pageStarts(largest)) {
            if (start - from >= rows && group.endRow() - start >= rows / 2) {
                cuts.add(start);
                from = start;
            }
        }
        return cuts;
    }
}

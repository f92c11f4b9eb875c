package dev.deltalog.runtime.internal.parquet.columns;

import dev.deltalog.runtime.internal.io.concurrent.HeapShare;
import dev.deltalog.runtime.internal.parquet.format.ColumnCursor;
import dev.deltalog.runtime.internal.parquet.format.Field;
import dev.deltalog.runtime.internal.parquet.format.RowGroupSlice;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Finds the rows in which a top-level field is set, and passes over the others a page at a time. It checks two of the
 * field's leaves against each other, so that damage to one cannot hide a row.
 */
public final class PresentRows {
    private static final int MAX_BATCH_ROWS = 4096;

    private final RowGroupSlice slice;
    private final Field field;
    private final List<Field> leaves;
    private final ColumnCursor[] cursors;
    private final long batchRows;
    private long row;

    public PresentRows(RowGroupSlice slice, Field field) {
        List<Field> cheapest = slice.cheapestLeaves(field);
        this.slice = slice;
        this.field = field;
        this.leaves = List.of(cheapest.get(0), cheapest.get(Math.min(1, cheapest.size() - 1)));
        this.cursors = new ColumnCursor[] {slice.cursor(leaves.get(0)), slice.cursor(leaves.get(1))};
        this.row = slice.fromRow();
        long bytesPerRow = cheapest.stream().mapToLong(slice.group()::plainSize).sum()
                / Math.max(1, slice.group().rowCount());
        long batchBytes = slice.file().context().budget().bytes(HeapShare.BATCH);
        this.batchRows = Math.min(MAX_BATCH_ROWS, 1 + batchBytes / Math.max(1, bytesPerRow));
    }

    /** The next batch, which is never empty. Null at the end of the slice. */
    public @Nullable Rows next() {
        long[] found = new long[(int) Math.min(batchRows, slice.toRow() - row)];
        int count = 0;
        while (row < slice.toRow() && count < found.length) {
            boolean set = isSet(0);
            if (set != isSet(1)) {
                throw slice.file()
                        .corrupt(leaves.get(0).toString(), "it disagrees with " + leaves.get(1) + " at row " + row);
            }
            long end = Math.min(slice.toRow(), Math.min(cursors[0].sameLevelUntil(), cursors[1].sameLevelUntil()));
            if (!set) {
                row = end;
            }
            while (row < end && count < found.length) {
                found[count++] = row++;
            }
        }
        return count == 0 ? null : new Rows(count == found.length ? found : Arrays.copyOf(found, count));
    }

    private boolean isSet(int leaf) {
        try {
            return cursors[leaf].moveTo(row) >= field.definition();
        } catch (IOException | RuntimeException e) {
            throw slice.file().failure(leaves.get(leaf), e);
        }
    }
}

package dev.deltalog.runtime.internal.parquet.format;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import org.apache.parquet.format.PageLocation;
import org.jspecify.annotations.Nullable;

/**
 * Consecutive rows of one row group, open for reading. Open every cursor before reading from any, so that reads of
 * neighbouring columns can be combined.
 */
public final class RowGroupSlice {
    /** With fewer rows, a column is usually a single page, so its page index is not read. */
    private static final int INDEXED_ROWS = 1000;

    private final ParquetFile file;
    private final RowGroup group;
    private final FileHandle handle;
    private final ReadPlanner planner;
    private final Zstd zstd = new Zstd();
    private final long fromRow;
    private final long toRow;

    /** The part of the row group that lies within the given rows. */
    public RowGroupSlice(ParquetFile file, RowGroup group, FileHandle handle, long fromRow, long toRow) {
        this.file = file;
        this.group = group;
        this.handle = handle;
        this.planner = new ReadPlanner(handle, file.tail());
        this.fromRow = Math.max(fromRow, group.firstRow());
        this.toRow = Math.min(toRow, group.endRow());
    }

    public ParquetFile file() {
        return file;
    }

    public RowGroup group() {
        return group;
    }

    public long fromRow() {
        return fromRow;
    }

    public long toRow() {
        return toRow;
    }

    /** Whether the footer proves that no row has the field. Without a checksum, two leaves must agree on that. */
    public boolean lacks(Field field) {
        return group.hasNoValues(field)
                && (file.hasConfirmedFooter() || field.leaves().size() != 1);
    }

    public ColumnCursor cursor(Field leaf) {
        ColumnChunkReader pages = new ColumnChunkReader(leaf, group, index(leaf), planner, fromRow, toRow);
        return new ColumnCursor(
                leaf, pages, new DecodedPage(leaf, group.chunk(leaf).codec(), zstd));
    }

    /** A field's leaves, smallest first. The levels of any of them tell where the field is set. */
    public List<Field> cheapestLeaves(Field field) {
        List<Field> leaves = new ArrayList<>(field.leaves());
        leaves.sort(Comparator.comparingLong(group::plainSize));
        return leaves;
    }

    /** The rows at which a leaf's pages start, or none if the file has no page index. */
    public List<Long> pageStarts(Field leaf) {
        List<PageLocation> pages = index(leaf);
        List<Long> starts = new ArrayList<>();
        for (PageLocation page : pages == null ? List.<PageLocation>of() : pages) {
            starts.add(group.firstRow() + page.getFirst_row_index());
        }
        return starts;
    }

    private @Nullable List<PageLocation> index(Field leaf) {
        try {
            return group.rowCount() < INDEXED_ROWS ? null : group.pages(leaf, file.tail(), handle);
        } catch (RuntimeException e) {
            throw file.failure(leaf, e);
        }
    }
}

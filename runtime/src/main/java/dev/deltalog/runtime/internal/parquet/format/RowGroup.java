package dev.deltalog.runtime.internal.parquet.format;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.parquet.format.ColumnChunk;
import org.apache.parquet.format.ColumnMetaData;
import org.apache.parquet.format.FileMetaData;
import org.apache.parquet.format.PageLocation;
import org.apache.parquet.format.Statistics;
import org.apache.parquet.format.Util;
import org.jspecify.annotations.Nullable;

/** One row group of a footer. Rows are numbered from the start of the file. */
public final class RowGroup {
    /** Spark 3.5 has Parquet 1.13, whose footer classes skip size statistics and have no accessor for them. */
    private static final boolean READS_SIZE_STATISTICS = ColumnMetaData._Fields.findByName("size_statistics") != null;

    private final long firstRow;
    private final long rowCount;
    private final Chunk[] chunks;
    private final Map<Integer, List<PageLocation>> pagesByColumn = new ConcurrentHashMap<>();
    private volatile @Nullable FileBytes offsetIndexes;

    /**
     * The parts of a column chunk's metadata that reading needs. The rest is dropped, as a file can have many thousands.
     *
     * @param entries the number of values, counting nulls
     * @param nulls -1 if unknown
     * @param indexLength 0 if there is no offset index
     * @param bounds null if the footer has none that can be trusted
     */
    record Chunk(
            long start,
            long end,
            long plainSize,
            long entries,
            long nulls,
            Codec codec,
            long indexStart,
            int indexLength,
            @Nullable Bounds bounds) {}

    /** The least and the greatest value of a column chunk, in plain encoding without a length. */
    @SuppressWarnings("ArrayRecordComponent") // Never compared.
    public record Bounds(byte[] least, byte[] greatest) {}

    static List<RowGroup> allOf(FileMetaData footer, Field schema, long fileSize) {
        List<RowGroup> groups = new ArrayList<>();
        long rows = 0;
        for (org.apache.parquet.format.RowGroup group : footer.getRow_groups()) {
            groups.add(new RowGroup(group, rows, schema, fileSize));
            rows += group.getNum_rows();
        }
        // Some early writers left the total at zero.
        ParquetFormatException.unless(
                rows == footer.getNum_rows() || footer.getNum_rows() == 0, "row groups are missing");
        return groups;
    }

    private RowGroup(org.apache.parquet.format.RowGroup group, long firstRow, Field schema, long fileSize) {
        this.firstRow = firstRow;
        this.rowCount = group.getNum_rows();
        ParquetFormatException.unless(rowCount >= 0, "a row group has a negative size");
        ParquetFormatException.unless(
                group.getColumnsSize() == schema.leaves().size(), "a row group does not match the schema");
        this.chunks = new Chunk[group.getColumnsSize()];
        for (Field leaf : schema.leaves()) {
            chunks[leaf.column()] = check(group.getColumns().get(leaf.column()), leaf, fileSize);
        }
    }

    /** A footer may have no checksum, so each column chunk is compared with the schema and the file size. */
    private Chunk check(ColumnChunk chunk, Field leaf, long fileSize) {
        ColumnMetaData column = chunk.getMeta_data();
        ParquetFormatException.unless(
                column != null && !chunk.isSetFile_path(), "encrypted and external columns are not supported");
        if (!column.getPath_in_schema().equals(leaf.path())
                || column.getType() != leaf.element().getType()
                || !countsEachLevel(column, leaf)) {
            throw new ParquetFormatException("column " + leaf + " does not match the schema");
        }
        long entries = column.getNum_values();
        if (leaf.repetition() == 0 ? entries != rowCount : entries < rowCount) {
            throw new ParquetFormatException(
                    "column " + leaf + " has " + entries + " values for " + rowCount + " rows");
        }
        long start = column.getData_page_offset();
        if (column.getDictionary_page_offset() > 0 && column.getDictionary_page_offset() < start) {
            start = column.getDictionary_page_offset();
        }
        int indexLength = chunk.isSetOffset_index_offset() ? chunk.getOffset_index_length() : 0;
        if (!fits(start, column.getTotal_compressed_size(), fileSize)
                || !fits(chunk.getOffset_index_offset(), indexLength, fileSize)) {
            throw new ParquetFormatException("column " + leaf + " lies outside the file");
        }
        boolean counted = column.isSetStatistics() && column.getStatistics().isSetNull_count();
        return new Chunk(
                start,
                start + column.getTotal_compressed_size(),
                column.getTotal_uncompressed_size(),
                entries,
                counted ? column.getStatistics().getNull_count() : -1,
                new Codec(column.getCodec()),
                chunk.getOffset_index_offset(),
                indexLength,
                counted ? boundsOf(column.getStatistics()) : null);
    }

    /** The older fields, {@code min} and {@code max}, are passed over: writers did not agree on their order. */
    private static @Nullable Bounds boundsOf(Statistics statistics) {
        return statistics.isSetMin_value() && statistics.isSetMax_value()
                ? new Bounds(statistics.getMin_value(), statistics.getMax_value())
                : null;
    }

    /** Newer writers count the values at each definition level, which confirms which fields are optional. */
    private static boolean countsEachLevel(ColumnMetaData column, Field leaf) {
        int levels = READS_SIZE_STATISTICS && column.isSetSize_statistics()
                ? column.getSize_statistics().getDefinition_level_histogramSize()
                : 0;
        return levels == 0 || levels == leaf.definition() + 1;
    }

    private static boolean fits(long start, long length, long fileSize) {
        return start >= 0 && length >= 0 && start <= fileSize - length;
    }

    public long firstRow() {
        return firstRow;
    }

    public long endRow() {
        return firstRow + rowCount;
    }

    public long rowCount() {
        return rowCount;
    }

    /** Whether the footer's counts prove that no leaf of the field has a value here. */
    public boolean hasNoValues(Field field) {
        for (Field leaf : field.leaves()) {
            if (chunk(leaf).nulls() != chunk(leaf).entries()) {
                return false;
            }
        }
        return true;
    }

    /** How many values of a leaf are not null, or -1 if the footer does not say. */
    public long valueCount(Field leaf) {
        return chunk(leaf).nulls() < 0
                ? -1
                : chunk(leaf).entries() - chunk(leaf).nulls();
    }

    public @Nullable Bounds bounds(Field leaf) {
        return chunk(leaf).bounds();
    }

    /** A leaf's uncompressed size, which is a measure of the cost of reading it. */
    public long plainSize(Field leaf) {
        return chunk(leaf).plainSize();
    }

    Chunk chunk(Field leaf) {
        return chunks[leaf.column()];
    }

    /** The locations of a leaf's data pages. Null if the offset index is missing or invalid, and must not be used. */
    @Nullable
    List<PageLocation> pages(Field leaf, FileBytes tail, FileHandle handle) {
        Chunk chunk = chunk(leaf);
        List<PageLocation> known = pagesByColumn.get(leaf.column());
        if (known != null || chunk.indexLength() == 0) {
            return known;
        }
        FileBytes block = offsetIndexes(tail, handle);
        try {
            List<PageLocation> pages = Util.readOffsetIndex(new ByteArrayInputStream(
                            block.bytes(), block.offsetOf(chunk.indexStart()), chunk.indexLength()))
                    .getPage_locations();
            return coverChunk(pages, chunk) ? pagesByColumn.computeIfAbsent(leaf.column(), unused -> pages) : null;
        } catch (IOException undecodable) {
            return null;
        }
    }

    private boolean coverChunk(List<PageLocation> pages, Chunk chunk) {
        long row = rowCount;
        long position = chunk.end();
        for (int i = pages.size() - 1; i >= 0; i--) {
            PageLocation page = pages.get(i);
            if (page.getFirst_row_index() >= row
                    || page.getOffset() >= position
                    || page.getOffset() + page.getCompressed_page_size() != position) {
                return false;
            }
            row = page.getFirst_row_index();
            position = page.getOffset();
        }
        return row == 0 && position >= chunk.start();
    }

    /** Writers put a row group's offset indexes side by side, so one read serves all of its columns and row ranges. */
    private FileBytes offsetIndexes(FileBytes tail, FileHandle handle) {
        FileBytes block = offsetIndexes;
        if (block == null) {
            long from = Long.MAX_VALUE;
            long to = 0;
            for (Chunk chunk : chunks) {
                if (chunk.indexLength() > 0) {
                    from = Math.min(from, chunk.indexStart());
                    to = Math.max(to, chunk.indexStart() + chunk.indexLength());
                }
            }
            block = tail.holds(from, to) ? tail.copy(from, to) : handle.read(from, to);
            offsetIndexes = block;
        }
        return block;
    }
}

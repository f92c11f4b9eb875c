package dev.deltalog.runtime.internal.parquet.format;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.apache.parquet.bytes.BytesUtils;
import org.apache.parquet.format.ColumnChunk;
import org.apache.parquet.format.ColumnMetaData;
import org.apache.parquet.format.Encoding;
import org.apache.parquet.format.FileMetaData;
import org.apache.parquet.format.KeyValue;
import org.apache.parquet.format.OffsetIndex;
import org.apache.parquet.format.PageLocation;
import org.apache.parquet.format.Util;

/** Writes encoded row groups to a stream, and then their offset indexes and the footer. */
public final class ParquetOutput {
    private static final byte[] MAGIC = "PAR1".getBytes(UTF_8);

    private record Indexed(ColumnChunk chunk, OffsetIndex index) {}

    private final OutputStream out;
    private final FileShape shape;
    private final FileMetaData footer;
    private final List<Indexed> chunks = new ArrayList<>();
    private long position;

    public ParquetOutput(OutputStream out, FileShape shape) throws IOException {
        this.out = out;
        this.shape = shape;
        this.footer = shape.newFooter();
        write(MAGIC);
    }

    public void append(EncodedRowGroup encoded) throws IOException {
        long start = position;
        List<ColumnChunk> columns = new ArrayList<>();
        for (EncodedRowGroup.Chunk chunk : encoded.chunks()) {
            columns.add(append(chunk));
        }
        long plainBytes = encoded.chunks().stream()
                .mapToLong(EncodedRowGroup.Chunk::plainBytes)
                .sum();
        footer.addToRow_groups(new org.apache.parquet.format.RowGroup(columns, plainBytes, encoded.rowCount())
                .setFile_offset(start)
                .setTotal_compressed_size(position - start));
        footer.setNum_rows(footer.getNum_rows() + encoded.rowCount());
    }

    /** Completes the file with these keys and values in its footer, and gives its size. The stream is flushed and left open. */
    public long finish(Map<String, String> notes) throws IOException {
        ByteArrayOutputStream tail = new ByteArrayOutputStream();
        for (Indexed indexed : chunks) {
            int start = tail.size();
            Util.writeOffsetIndex(indexed.index(), tail);
            indexed.chunk().setOffset_index_offset(position + start).setOffset_index_length(tail.size() - start);
        }
        new TreeMap<>(notes).forEach((key, value) -> footer.addToKey_value_metadata(new KeyValue(key).setValue(value)));
        footer.addToKey_value_metadata(FooterChecksum.placeholder());
        int footerStart = tail.size();
        Util.writeFileMetaData(footer, tail);
        int footerEnd = tail.size();
        BytesUtils.writeIntLittleEndian(tail, footerEnd - footerStart);
        tail.write(MAGIC);
        byte[] bytes = tail.toByteArray();
        FooterChecksum.fillIn(bytes, footerStart, footerEnd);
        write(bytes);
        out.flush();
        return position;
    }

    /** The row groups so far, as a reader will find them. */
    public List<RowGroup> rowGroups() {
        return RowGroup.allOf(footer, shape.root(), position);
    }

    public Field schema() {
        return shape.root();
    }

    private ColumnChunk append(EncodedRowGroup.Chunk chunk) throws IOException {
        long start = position;
        List<PageLocation> pages = new ArrayList<>();
        for (EncodedRowGroup.Page page : chunk.pages()) {
            pages.add(new PageLocation(position, page.header().length + page.body().length, page.firstRow()));
            write(page.header());
            write(page.body());
        }
        ColumnMetaData described = new ColumnMetaData(
                chunk.leaf().element().getType(),
                List.of(Encoding.PLAIN, Encoding.RLE),
                chunk.leaf().path(),
                shape.codec(),
                chunk.entries(),
                chunk.plainBytes(),
                position - start,
                start);
        ColumnChunk placed = new ColumnChunk(0).setMeta_data(described.setStatistics(chunk.statistics()));
        chunks.add(new Indexed(placed, new OffsetIndex(pages)));
        return placed;
    }

    private void write(byte[] bytes) throws IOException {
        out.write(bytes);
        position += bytes.length;
    }
}

package dev.deltalog.runtime.internal.parquet.format;

import dev.deltalog.model.DeltaLogException;
import dev.deltalog.model.internal.ByteWords;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.apache.parquet.format.Statistics;

/** A row group that is compressed, and not yet placed in a file. So several can be encoded at once. */
public final class EncodedRowGroup {
    @SuppressWarnings("ArrayRecordComponent") // Never compared.
    record Page(int firstRow, byte[] header, byte[] body) {}

    /** {@code entries} is the number of values, counting nulls. */
    record Chunk(Field leaf, List<Page> pages, long entries, long plainBytes, Statistics statistics) {}

    private static final byte[] ENCODED = {};

    private final int rowCount;
    private final List<Chunk> chunks = new ArrayList<>();

    /** Encodes one or more rows from a {@link RowBuffer}, and empties the list as it goes, so that they can be collected. */
    public EncodedRowGroup(FileShape shape, List<byte[]> rows) {
        ByteSink scratch = new ByteSink();
        ColumnEncoder[] columns = shape.root().leaves().stream()
                .map(leaf -> new ColumnEncoder(leaf, new Codec(shape.codec()), scratch))
                .toArray(ColumnEncoder[]::new);
        this.rowCount = rows.size();
        try {
            for (int number = 0; number < rowCount; number++) {
                addRow(number, rows.set(number, ENCODED), columns);
            }
            rows.clear();
            for (ColumnEncoder column : columns) {
                chunks.add(column.finish(rowCount));
            }
        } catch (IOException e) {
            throw new DeltaLogException("Cannot compress with the " + shape.codec() + " codec: " + e, e);
        }
    }

    private static void addRow(int number, byte[] row, ColumnEncoder[] columns) throws IOException {
        for (int at = 0, column = 0; at < row.length - Long.BYTES; column++) {
            if ((row[at] & 0xFF) == RowBuffer.JUMP) {
                column = (int) ByteWords.get(row, at + 1);
                at += 1 + Integer.BYTES;
            }
            at = columns[column].add(number, row, at);
        }
    }

    public int rowCount() {
        return rowCount;
    }

    List<Chunk> chunks() {
        return chunks;
    }
}

package dev.deltalog.runtime.internal.parquet.format;

import java.util.Arrays;
import java.util.function.BooleanSupplier;

/**
 * Collects one row as its columns will hold it. The result is compact, and can be sorted and spilled without building values.
 *
 * <p>A row is a sequence of entries: a byte for each of the two levels, then the value in plain encoding if there is one. An entry
 * is for the column after that of the entry before, unless {@link #JUMP} and a column's number precede it. A column without
 * an entry is null at the top level. A word of padding ends the row, so that every read can take a whole word.
 */
public final class RowBuffer {
    /** In the place of a definition level. */
    static final int JUMP = 0xFF;

    private final ByteSink bytes = new ByteSink();
    private final TextEncoder text = new TextEncoder();
    private int nextColumn;

    /** Gives the row that the leaves have written, and starts the next. */
    public byte[] take() {
        bytes.put(0, Long.BYTES);
        byte[] row = Arrays.copyOf(bytes.array(), bytes.size());
        bytes.clear();
        nextColumn = 0;
        return row;
    }

    /** Runs a writer that may give up, in which case its entries are taken back. */
    public boolean attempt(BooleanSupplier writer) {
        int size = bytes.size();
        int column = nextColumn;
        if (writer.getAsBoolean()) {
            return true;
        }
        bytes.truncate(size);
        nextColumn = column;
        return false;
    }

    TextEncoder text() {
        return text;
    }

    /** Starts an entry, and gives the place for its value. */
    ByteSink entry(int column, int repetition, int definition) {
        if (column != nextColumn) {
            bytes.put((long) column << Byte.SIZE | JUMP, 1 + Integer.BYTES);
        }
        nextColumn = column + 1;
        bytes.put(repetition << Byte.SIZE | definition, Short.BYTES);
        return bytes;
    }
}

package dev.deltalog.runtime.internal.parquet.format;

import dev.deltalog.model.DeltaLogException;
import dev.deltalog.model.internal.Utf8;
import java.util.function.Function;

/** One column of a file that is being written. It passes values to the current row. */
public final class LeafWriter {
    private final RowBuffer row;
    private final int column;
    private final int definition;

    public LeafWriter(RowBuffer row, int column, int definition) {
        if (definition >= RowBuffer.JUMP) {
            throw new DeltaLogException("Cannot write a Parquet column that is nested " + definition + " levels deep");
        }
        this.row = row;
        this.column = column;
        this.definition = definition;
    }

    /** Records that the value is null, but its parent is present. */
    public void writeNull(int repetition) {
        writeAbsent(repetition, definition - 1);
    }

    public void writeAbsent(int repetition, int definitionLevel) {
        row.entry(column, repetition, definitionLevel);
    }

    public void write(boolean value, int repetition) {
        row.entry(column, repetition, definition).put(value ? 1 : 0, 1);
    }

    public void write(int value, int repetition) {
        row.entry(column, repetition, definition).put(value, Integer.BYTES);
    }

    public void write(long value, int repetition) {
        row.entry(column, repetition, definition).put(value, Long.BYTES);
    }

    public void write(float value, int repetition) {
        write(Float.floatToIntBits(value), repetition);
    }

    public void write(double value, int repetition) {
        write(Double.doubleToLongBits(value), repetition);
    }

    public void write(String value, int repetition) {
        write(value, Utf8::encode, repetition);
    }

    public void writeJson(String value, int repetition) {
        write(value, Utf8::encodeJson, repetition);
    }

    private void write(String value, Function<String, byte[]> ifUnusual, int repetition) {
        TextEncoder text = row.text();
        if (text.encode(value)) {
            write(text.array(), 0, text.length(), repetition);
        } else {
            write(ifUnusual.apply(value), repetition);
        }
    }

    public void write(byte[] value, int repetition) {
        write(value, 0, value.length, repetition);
    }

    public void write(byte[] source, int offset, int length, int repetition) {
        ByteSink bytes = row.entry(column, repetition, definition);
        bytes.put(length, Integer.BYTES);
        bytes.put(source, offset, length);
    }
}

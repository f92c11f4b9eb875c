package dev.deltalog.runtime.internal.parquet.format;

import dev.deltalog.model.internal.Utf8;
import java.util.Objects;
import org.apache.parquet.column.ColumnWriter;
import org.apache.parquet.io.api.Binary;
import org.jspecify.annotations.Nullable;

/** One column of a file that is being written. It passes values to the current row group's column writer. */
public final class LeafWriter {
    private final int definition;
    private @Nullable ColumnWriter column;

    public LeafWriter(int definition) {
        this.definition = definition;
    }

    void writeTo(ColumnWriter next) {
        column = next;
    }

    /** Records that the value is null, but its parent is present. */
    public void writeNull(int repetition) {
        writeAbsent(repetition, definition - 1);
    }

    public void writeAbsent(int repetition, int definitionLevel) {
        column().writeNull(repetition, definitionLevel);
    }

    public void write(boolean value, int repetition) {
        column().write(value, repetition, definition);
    }

    public void write(int value, int repetition) {
        column().write(value, repetition, definition);
    }

    public void write(long value, int repetition) {
        column().write(value, repetition, definition);
    }

    public void write(float value, int repetition) {
        column().write(value, repetition, definition);
    }

    public void write(double value, int repetition) {
        column().write(value, repetition, definition);
    }

    public void write(String value, int repetition) {
        write(Utf8.encode(value), repetition);
    }

    /** The caller must not change the bytes afterwards. */
    public void write(byte[] value, int repetition) {
        column().write(Binary.fromConstantByteArray(value), repetition, definition);
    }

    private ColumnWriter column() {
        return Objects.requireNonNull(column);
    }
}

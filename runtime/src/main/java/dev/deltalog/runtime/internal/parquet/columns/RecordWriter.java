package dev.deltalog.runtime.internal.parquet.columns;

/** Writes each field of a record that is present. */
public interface RecordWriter<T> {
    void write(T value, int repetition);
}

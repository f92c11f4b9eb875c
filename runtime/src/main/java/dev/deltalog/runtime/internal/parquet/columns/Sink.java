package dev.deltalog.runtime.internal.parquet.columns;

import org.jspecify.annotations.Nullable;

/** Writes one field's values to a file. */
public interface Sink<T> {
    /** Writes the field's value for one occurrence of its parent, which starts at the given repetition level. */
    void write(@Nullable T value, int repetition);
}

package dev.deltalog.runtime.internal.parquet.columns;

import org.jspecify.annotations.Nullable;

/** A field of a file that is being written. */
public interface Sink<T> {
    /** Writes the field's value for one occurrence of its parent, which starts at the given repetition level. */
    void write(@Nullable T value, int repetition);
}

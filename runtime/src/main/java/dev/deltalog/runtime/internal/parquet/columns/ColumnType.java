package dev.deltalog.runtime.internal.parquet.columns;

import dev.deltalog.runtime.internal.parquet.format.Field;

/** How one Java type is stored. */
public interface ColumnType<T> {
    /** Reads a field, whichever way its writer laid it out. A field of another type fails once it has a value. */
    ColumnReader<T> open(Scope scope, Field field);

    /** Declares a field in a file that is being written. */
    Sink<T> create(Group parent, String name);
}

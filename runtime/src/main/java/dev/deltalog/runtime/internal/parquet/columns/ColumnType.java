package dev.deltalog.runtime.internal.parquet.columns;

import dev.deltalog.runtime.internal.parquet.format.Field;

/** How one Java type is stored. */
public interface ColumnType<T> {
    /** Opens a field in any layout that writers use. If it has the wrong type, reading fails at its first value. */
    ColumnReader<T> open(Scope scope, Field field);

    /** Declares a field in a file that is being written. */
    Sink<T> create(Group parent, String name);
}

package dev.deltalog.runtime.internal.parquet.columns;

import dev.deltalog.runtime.internal.parquet.format.Field;
import dev.deltalog.runtime.internal.parquet.format.RowGroupSlice;

/**
 * The rows and the enclosing field in which a column is read.
 *
 * @param parent the enclosing struct, or the repeated field of a list or map; the column has a value for each of these
 */
public record Scope(RowGroupSlice slice, Field parent) {
    Scope inside(Field field) {
        return new Scope(slice, field);
    }

    RuntimeException corrupt(Field field, String problem) {
        return slice.file().corrupt(field.toString(), problem);
    }

    RuntimeException failure(Field field, Exception cause) {
        return slice.file().failure(field, cause);
    }
}

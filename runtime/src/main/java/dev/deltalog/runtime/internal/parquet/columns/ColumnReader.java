package dev.deltalog.runtime.internal.parquet.columns;

/** A field of a Parquet file, read forward a batch at a time. */
public interface ColumnReader<T> {
    /**
     * Returns one value, possibly absent, for each occurrence of the field's parent in the rows. Outside lists, that is
     * one for each row in which the parent is present.
     *
     * @param count how many occurrences the parent has; a column that disagrees is damaged
     */
    ValueBatch<T> read(Rows rows, int count);
}

package dev.deltalog.runtime.internal.parquet.columns;

import dev.deltalog.runtime.internal.parquet.format.ColumnCursor;
import dev.deltalog.runtime.internal.parquet.format.Field;
import dev.deltalog.runtime.internal.parquet.format.ParquetFormatException;
import java.io.IOException;

/** A column that has one leaf. Subclasses decode its values. */
public abstract class LeafColumn<T> implements ColumnReader<T> {
    static final String DISAGREES = "it disagrees with the other columns of its struct about which rows are set";

    private final Scope scope;
    private final Field leaf;
    private final ColumnCursor cursor;

    protected LeafColumn(Scope scope, Field leaf) {
        this.scope = scope;
        this.leaf = leaf;
        this.cursor = scope.slice().cursor(leaf);
    }

    protected abstract T value(ColumnCursor at) throws IOException;

    @Override
    public final ValueBatch<T> read(Rows rows, int count) {
        ValueBatch<T> values = new ValueBatch<>(count);
        try {
            int found = leaf.repetition() == 0 ? readFlat(rows, values) : readRepeated(rows, values);
            ParquetFormatException.unless(found == count, DISAGREES);
        } catch (IOException | RuntimeException e) {
            throw scope.failure(leaf, e);
        }
        return values;
    }

    private int readFlat(Rows rows, ValueBatch<T> values) throws IOException {
        int parentLevel = scope.parent().definition();
        int found = 0;
        for (int i = 0; i < rows.size(); i++) {
            int level = cursor.moveTo(rows.get(i));
            if (level == leaf.definition()) {
                values.set(found++, value(cursor));
            } else if (cursor.sameLevelUntil() > rows.get(rows.size() - 1)) {
                return level >= parentLevel ? found + rows.size() - i : found;
            } else if (level >= parentLevel) {
                found++;
            }
        }
        return found;
    }

    private int readRepeated(Rows rows, ValueBatch<T> values) throws IOException {
        int parentLevel = scope.parent().definition();
        int found = 0;
        for (int i = 0; i < rows.size(); i++) {
            for (int level = cursor.moveTo(rows.get(i)); level != ColumnCursor.END_OF_ROW; level = cursor.nextInRow()) {
                if (level == leaf.definition()) {
                    values.set(found++, value(cursor));
                } else if (level >= parentLevel) {
                    found++;
                }
            }
        }
        return found;
    }
}

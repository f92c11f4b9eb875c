package dev.deltalog.runtime.internal.parquet.columns;

import dev.deltalog.runtime.internal.parquet.format.ColumnCursor;
import dev.deltalog.runtime.internal.parquet.format.Field;
import dev.deltalog.runtime.internal.parquet.format.ParquetFormatException;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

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

    protected abstract T value(ColumnCursor at);

    /** Reads the values of consecutive rows as {@link ColumnCursor#readStrings} does. The common types have a faster way. */
    protected void values(ColumnCursor at, long firstRow, @Nullable Object[] into, int place, int count) {
        for (int i = 0; i < count; i++) {
            at.moveInPage(firstRow + i);
            into[place + i] = value(at);
        }
    }

    @Override
    public final ValueBatch<T> read(Rows rows, int count) {
        ValueBatch<T> values = new ValueBatch<>(count);
        try {
            int found = 0;
            for (int from = 0, to; from < rows.size(); from = to) {
                long pageEnd = cursor.loadPageOf(rows.get(from));
                cursor.openValues();
                int single = from + rows.count(from, cursor.singleEntriesUntil());
                to = single > from ? single : from + rows.count(from, pageEnd);
                found = single > from
                        ? readSingle(rows, from, to, values, found)
                        : readRepeated(rows, from, to, values, found);
            }
            ParquetFormatException.unless(found == count, DISAGREES);
        } catch (IOException | RuntimeException e) {
            throw scope.failure(leaf, e);
        }
        return values;
    }

    /** Reads rows of one page that have one entry each. Both methods give the next free place in {@code values}. */
    private int readSingle(Rows rows, int from, int to, ValueBatch<T> values, int place) {
        int parentLevel = scope.parent().definition();
        int found = place;
        for (int i = from, same; i < to; i += same) {
            int level = cursor.moveInPage(rows.get(i));
            long until = Math.min(cursor.sameLevelUntil(), rows.get(to - 1) + 1);
            if (level == leaf.definition()) {
                same = rows.countConsecutive(i, until);
                values(cursor, rows.get(i), values.fill(same), found, same);
            } else {
                same = rows.count(i, until);
            }
            found += level >= parentLevel ? same : 0;
        }
        return found;
    }

    private int readRepeated(Rows rows, int from, int to, ValueBatch<T> values, int place) throws IOException {
        int parentLevel = scope.parent().definition();
        int found = place;
        for (int i = from; i < to; i++) {
            for (int level = cursor.moveInPage(rows.get(i));
                    level != ColumnCursor.END_OF_ROW;
                    level = cursor.nextInRow()) {
                if (level == leaf.definition()) {
                    cursor.openValues();
                    values.set(found++, value(cursor));
                } else if (level >= parentLevel) {
                    found++;
                }
            }
        }
        return found;
    }
}

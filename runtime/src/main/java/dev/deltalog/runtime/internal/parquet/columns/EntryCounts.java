package dev.deltalog.runtime.internal.parquet.columns;

import dev.deltalog.runtime.internal.parquet.format.ColumnCursor;
import dev.deltalog.runtime.internal.parquet.format.Field;
import dev.deltalog.runtime.internal.parquet.format.ParquetFormatException;
import java.io.IOException;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Tells from the levels of one leaf where a group is present, and how many entries a list or a map has there. */
final class EntryCounts {
    static final int ABSENT = -1;

    private final Scope scope;
    private final Field field;
    private final @Nullable Field entries;
    private final Field leaf;
    private final ColumnCursor cursor;

    private EntryCounts(Scope scope, Field field, @Nullable Field entries, Field leaf) {
        this.scope = scope;
        this.field = field;
        this.entries = entries;
        this.leaf = leaf;
        this.cursor = scope.slice().cursor(leaf);
    }

    static EntryCounts ofStruct(Scope scope, Field field) {
        return new EntryCounts(
                scope, field, null, scope.slice().cheapestLeaves(field).get(0));
    }

    static EntryCounts ofEntries(Scope scope, Field field, Field entries) {
        return new EntryCounts(
                scope, field, entries, scope.slice().cheapestLeaves(entries).get(0));
    }

    /** For each occurrence of the parent: {@link #ABSENT}, or else the number of entries, which is 0 for a struct. */
    int[] read(Rows rows, int count) {
        int[] sizes = new int[count];
        try {
            ParquetFormatException.unless(fill(rows, sizes) == count, LeafColumn.DISAGREES);
        } catch (IOException | RuntimeException e) {
            throw scope.failure(leaf, e);
        }
        return sizes;
    }

    private int fill(Rows rows, int[] sizes) throws IOException {
        Field parent = scope.parent();
        // A list with no wrapper around its repeated field can be empty, but never null.
        int present = field.equals(entries) ? parent.definition() : field.definition();
        int found = 0;
        for (int i = 0; i < rows.size(); i++) {
            int level = cursor.moveTo(rows.get(i));
            // Most pages say the same of every row: no such field, or one entry.
            long sameUntil = Math.min(
                    cursor.sameLevelUntil(),
                    level < present && parent.repetition() == 0 ? Long.MAX_VALUE : cursor.singleEntriesUntil());
            if (sameUntil > rows.get(i) + 1) {
                int same = rows.count(i, sameUntil);
                int end = level >= parent.definition() ? found + same : found;
                int size = entries != null && level >= entries.definition() ? 1 : 0;
                Arrays.fill(sizes, found, end, level < present ? ABSENT : size);
                found = end;
                i += same - 1;
                continue;
            }
            for (; level != ColumnCursor.END_OF_ROW; level = cursor.nextInRow()) {
                int repetition = cursor.repetition();
                if (repetition <= parent.repetition() && level >= parent.definition()) {
                    sizes[found++] = level >= present ? 0 : ABSENT;
                }
                if (entries != null && repetition <= entries.repetition() && level >= entries.definition()) {
                    sizes[found - 1]++;
                }
            }
        }
        return found;
    }

    static int total(int[] sizes) {
        int total = 0;
        for (int size : sizes) {
            total += Math.max(size, 0);
        }
        return total;
    }
}

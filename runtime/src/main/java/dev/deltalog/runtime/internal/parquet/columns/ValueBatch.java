package dev.deltalog.runtime.internal.parquet.columns;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** One column's values for a batch. Any of them may be absent. */
public final class ValueBatch<T> {
    private final int size;

    /** Allocated at the first value, because most columns are never set. */
    private @Nullable Object @Nullable [] values;

    private int present;

    public ValueBatch(int size) {
        this.size = size;
    }

    public static <T> ValueBatch<T> repeat(T value, int size) {
        ValueBatch<T> repeated = new ValueBatch<>(size);
        Arrays.fill(repeated.fill(size), value);
        return repeated;
    }

    public int size() {
        return size;
    }

    public boolean has(int index) {
        return values != null && values[index] != null;
    }

    /** A value that is known to be there. */
    public T get(int index) {
        return Objects.requireNonNull(orNull(index));
    }

    @SuppressWarnings("unchecked") // Only a T is ever stored.
    public @Nullable T orNull(int index) {
        return values == null ? null : (T) values[index];
    }

    public void set(int index, @Nullable T value) {
        fill((value == null ? 0 : 1) - (has(index) ? 1 : 0))[index] = value;
    }

    /** The batch's own array, for a caller that will put that many more values in it. */
    @Nullable
    Object[] fill(int added) {
        if (values == null) {
            values = new Object[size];
        }
        present += added;
        return values;
    }

    /** The index of the first absent value, or -1. */
    public int firstGap() {
        for (int i = 0; present < size && i < size; i++) {
            if (!has(i)) {
                return i;
            }
        }
        return -1;
    }

    /** Puts the fallback in the place of each absent value, and gives this batch. */
    ValueBatch<T> fillGaps(T fallback) {
        for (int i = 0; present < size; i++) {
            if (!has(i)) {
                set(i, fallback);
            }
        }
        return this;
    }

    /** The values at the same positions as {@link Rows#keep} keeps. */
    public ValueBatch<T> keep(boolean[] wanted, int keptCount) {
        if (keptCount == size) {
            return this;
        }
        ValueBatch<T> kept = new ValueBatch<>(keptCount);
        for (int i = 0, next = 0; i < size; i++) {
            if (wanted[i]) {
                kept.set(next++, orNull(i));
            }
        }
        return kept;
    }

    /** Copies a range, in which no value may be absent, into a new mutable list. */
    public List<T> toList(int from, int to) {
        List<T> list = new ArrayList<>(to - from);
        for (int i = from; i < to; i++) {
            list.add(get(i));
        }
        return list;
    }
}

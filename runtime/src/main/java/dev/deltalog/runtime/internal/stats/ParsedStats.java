package dev.deltalog.runtime.internal.stats;

import com.fasterxml.jackson.core.JsonToken;
import dev.deltalog.model.types.DataType;
import java.util.Arrays;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** What a {@link StatsReader} found in one file's JSON statistics. */
public final class ParsedStats implements FileStats {
    private final DataType[] types;
    // A bound is a Long, or else the supplier of its text. Most are never asked for, so they are parsed only then.
    final @Nullable Object[] minimums;
    final @Nullable Object[] maximums;
    final long[] nullCounts;
    long numRecords = UNKNOWN;
    JsonToken tightBounds = JsonToken.VALUE_NULL;

    ParsedStats(DataType[] types) {
        int slots = types.length;
        this.types = types;
        minimums = new Object[slots];
        maximums = new Object[slots];
        nullCounts = new long[slots];
        Arrays.fill(nullCounts, UNKNOWN);
    }

    /** Whether the bounds are tight, as they are by default. A flag that is not a boolean makes them count as wide. */
    public boolean tightBounds() {
        return tightBounds == JsonToken.VALUE_TRUE || !hasTightBoundsFlag();
    }

    public boolean hasTightBoundsFlag() {
        return tightBounds != JsonToken.VALUE_NULL;
    }

    /** Whether the flag is exactly {@code false}, which every reader takes to mean wide bounds. */
    public boolean declaresWideBounds() {
        return tightBounds == JsonToken.VALUE_FALSE;
    }

    @Override
    public long numRecords() {
        return numRecords;
    }

    @Override
    public long nullCount(int slot) {
        return nullCounts[slot];
    }

    @Override
    public @Nullable Object min(int slot) {
        return parsed(minimums[slot], slot);
    }

    @Override
    public @Nullable Object max(int slot) {
        return parsed(maximums[slot], slot);
    }

    private @Nullable Object parsed(@Nullable Object bound, int slot) {
        return bound instanceof Supplier<?> text ? BoundText.parse(text.get().toString(), types[slot]) : bound;
    }
}

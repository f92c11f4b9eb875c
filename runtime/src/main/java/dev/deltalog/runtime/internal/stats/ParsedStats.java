package dev.deltalog.runtime.internal.stats;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** What a {@link StatsReader} found in one file's JSON statistics. */
public final class ParsedStats implements FileStats {
    final @Nullable Object[] minimums;
    final @Nullable Object[] maximums;
    final long[] nullCounts;
    long numRecords = UNKNOWN;
    boolean tightBounds = true;

    ParsedStats(int slots) {
        minimums = new Object[slots];
        maximums = new Object[slots];
        nullCounts = new long[slots];
        Arrays.fill(nullCounts, UNKNOWN);
    }

    public boolean tightBounds() {
        return tightBounds;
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
        return minimums[slot];
    }

    @Override
    public @Nullable Object max(int slot) {
        return maximums[slot];
    }
}

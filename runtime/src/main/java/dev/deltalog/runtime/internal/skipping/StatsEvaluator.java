package dev.deltalog.runtime.internal.skipping;

import dev.deltalog.runtime.internal.stats.FileStats;
import dev.deltalog.runtime.internal.stats.TableColumn;
import dev.deltalog.runtime.internal.stats.TypedValues;
import java.util.List;
import java.util.stream.IntStream;

/**
 * Applies a condition to a file's statistics. Some writers leave NaN out of a maximum, though it sorts highest. So
 * unless maxima are trusted, a row is tried both within a floating-point column's bounds and as NaN. That keeps the
 * file for {@code x > 100}, and still skips by the maximum for {@code x > 100 AND x < 200}.
 */
final class StatsEvaluator {
    /**
     * Each column that is tried both ways doubles the work. Beyond this many, a column's maximum is ignored instead.
     */
    private static final int MAX_TRIED_COLUMNS = 4;

    private static final Range NAN = Range.of(Double.NaN);

    private final RangeCondition test;
    private final StatsRanges[] columns;
    private final int[] floatingSlots;

    StatsEvaluator(RangeCondition test, List<TableColumn> slots, boolean trustsFloatMaxima) {
        this.test = test;
        this.columns = slots.stream().map(StatsRanges::new).toArray(StatsRanges[]::new);
        this.floatingSlots = IntStream.range(0, slots.size())
                .filter(slot -> !trustsFloatMaxima
                        && TypedValues.isFloating(slots.get(slot).type()))
                .toArray();
    }

    boolean mayMatch(Range[] partitions, FileStats stats) {
        Range[] data = new Range[columns.length];
        for (int slot = 0; slot < data.length; slot++) {
            data[slot] = columns[slot].of(stats, slot);
        }
        for (int i = MAX_TRIED_COLUMNS; i < floatingSlots.length; i++) {
            data[floatingSlots[i]] = data[floatingSlots[i]].withoutHigh();
        }
        return mayMatch(partitions, data, Math.min(floatingSlots.length, MAX_TRIED_COLUMNS));
    }

    private boolean mayMatch(Range[] partitions, Range[] data, int untried) {
        if (untried == 0) {
            return test.mayHold(partitions, data);
        }
        if (mayMatch(partitions, data, untried - 1)) {
            return true;
        }
        int slot = floatingSlots[untried - 1];
        Range logged = data[slot];
        data[slot] = NAN;
        boolean asNaN = logged.mayBeValue() && mayMatch(partitions, data, untried - 1);
        data[slot] = logged;
        return asNaN;
    }
}

package dev.deltalog.runtime.internal.stats;

import dev.deltalog.model.DeltaLogException;
import dev.deltalog.model.internal.StatsField;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.temporal.ChronoUnit;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Collects one file's statistics, and writes them as JSON that no reader can take for narrower bounds than the true ones. */
public final class StatsWriter {
    private static final int LAST_ASCII = 0x7F;
    private static final long SECONDS_PER_DAY = 86_400;
    private static final long FIRST_DAY = LocalDate.of(1, 1, 1).toEpochDay();
    private static final long LAST_DAY = LocalDate.of(9999, 12, 31).toEpochDay();

    private final int prefixLength;
    private final Map<TableColumn, Object> minimums = new LinkedHashMap<>();
    private final Map<TableColumn, Object> maximums = new LinkedHashMap<>();
    private final Map<TableColumn, Long> nullCounts = new LinkedHashMap<>();

    /** {@code prefixLength} is how many code points of a string are kept. */
    public StatsWriter(int prefixLength) {
        this.prefixLength = prefixLength;
    }

    public void min(TableColumn column, @Nullable Object value) {
        minimums.compute(column, (unused, old) -> value == null ? null : TypedValues.require(value, column));
    }

    public void max(TableColumn column, @Nullable Object value) {
        maximums.compute(column, (unused, old) -> value == null ? null : TypedValues.require(value, column));
    }

    public void nullCount(TableColumn column, long count) {
        nullCounts.put(column, count);
    }

    /** The statistics as JSON. Fails if the counts and bounds contradict each other. */
    public String toJson(long numRecords, boolean tightBounds) {
        check(numRecords);
        Members stats = new Members();
        stats.put(StatsField.NUM_RECORDS, List.of(), numRecords);
        minimums.forEach((column, min) -> stats.put(StatsField.MIN_VALUES, column.physicalPath(), bound(min, false)));
        maximums.forEach((column, max) -> stats.put(StatsField.MAX_VALUES, column.physicalPath(), bound(max, true)));
        nullCounts.forEach((column, count) -> stats.put(StatsField.NULL_COUNT, column.physicalPath(), count));
        stats.put(StatsField.TIGHT_BOUNDS, List.of(), tightBounds ? null : Boolean.FALSE);
        StringBuilder json = new StringBuilder();
        stats.appendTo(json);
        return json.toString();
    }

    private void check(long numRecords) {
        nullCounts.forEach((column, count) -> {
            if (count < 0 || count > numRecords) {
                throw invalid(column, "its null count, " + count + ", is not from 0 to numRecords, " + numRecords);
            }
            if (count == numRecords && (minimums.containsKey(column) || maximums.containsKey(column))) {
                throw invalid(column, "it has a bound, but its null count says that every row is null");
            }
        });
        minimums.forEach((column, min) -> {
            Object max = maximums.get(column);
            if (max != null && TypedValues.compare(min, max) > 0) {
                throw invalid(
                        column, "its minimum is above its maximum (strings are in UTF-8 order, and NaN is highest)");
            }
        });
    }

    private static DeltaLogException invalid(TableColumn column, String problem) {
        return new DeltaLogException("Invalid statistics for column " + column + ": " + problem);
    }

    /** The value to log for a bound. Null if it is better left out, because readers disagree on its spelling. */
    private @Nullable Object bound(Object value, boolean upper) {
        if (value instanceof String text) {
            return upper ? cutAbove(text) : text.substring(0, prefixEnd(text));
        }
        // The specification truncates times to milliseconds. Readers add one to a maximum.
        if (value instanceof Instant instant) {
            return hasPlainYear(Math.floorDiv(instant.getEpochSecond(), SECONDS_PER_DAY))
                    ? instant.truncatedTo(ChronoUnit.MILLIS)
                    : null;
        }
        if (value instanceof LocalDateTime local) {
            return hasPlainYear(local.toLocalDate().toEpochDay()) ? local.truncatedTo(ChronoUnit.MILLIS) : null;
        }
        if (value instanceof LocalDate date) {
            return hasPlainYear(date.toEpochDay()) ? date : null;
        }
        return value instanceof byte[] || !TypedValues.isFinite(value) ? null : value;
    }

    /** A bound beyond the years 0001 to 9999 keeps delta-rs from reading the table. */
    private static boolean hasPlainYear(long epochDay) {
        return epochDay >= FIRST_DAY && epochDay <= LAST_DAY;
    }

    /** The text truncated so that it is still an upper bound, or null if that cannot be done. */
    private @Nullable String cutAbove(String text) {
        int end = prefixEnd(text);
        for (int extra = 0; end < text.length(); extra++) {
            int next = text.codePointAt(end);
            if (next < Character.MAX_CODE_POINT) {
                return text.substring(0, end)
                        + Character.toString(next < LAST_ASCII ? LAST_ASCII : Character.MAX_CODE_POINT);
            }
            if (extra == prefixLength) {
                return null;
            }
            end += Character.charCount(next);
        }
        return text;
    }

    private int prefixEnd(String text) {
        int end = 0;
        for (int kept = 0; kept < prefixLength && end < text.length(); kept++) {
            end += Character.charCount(text.codePointAt(end));
        }
        return end;
    }

    /** A JSON object that is being filled. Each member is a plain value or another such object. */
    private static final class Members {
        private final Map<String, Object> byName = new LinkedHashMap<>();

        void put(StatsField field, List<String> path, @Nullable Object value) {
            if (value == null) {
                return;
            }
            Members parent = this;
            String name = field.wireName();
            for (String next : path) {
                parent = (Members) parent.byName.computeIfAbsent(name, unused -> new Members());
                name = next;
            }
            parent.byName.put(name, value);
        }

        void appendTo(StringBuilder json) {
            int empty = json.append('{').length();
            byName.forEach((name, value) -> {
                json.append(json.length() == empty ? "" : ",").append(BoundText.label(name));
                if (value instanceof Members nested) {
                    nested.appendTo(json);
                } else {
                    BoundText.append(value, json);
                }
            });
            json.append('}');
        }
    }
}

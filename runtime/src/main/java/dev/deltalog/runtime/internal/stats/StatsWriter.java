package dev.deltalog.runtime.internal.stats;

import dev.deltalog.model.DeltaLogException;
import dev.deltalog.model.JsonObject;
import dev.deltalog.model.JsonValue;
import java.math.BigDecimal;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Collects one file's statistics, and writes them as JSON that every reader can skip by safely. */
public final class StatsWriter {
    private static final DateTimeFormatter WALL_CLOCK =
            DateTimeFormatter.ofPattern("uuuu-MM-dd'T'HH:mm:ss.SSS", Locale.ROOT);
    private static final int LAST_ASCII = 0x7F;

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

    /** Fails if the figures contradict each other. */
    public String toJson(long numRecords, boolean tightBounds) {
        check(numRecords);
        JsonObject stats = JsonObject.empty().with("numRecords", JsonValue.of(numRecords));
        stats = withSection(stats, "minValues", minimums, value -> bound(value, false));
        stats = withSection(stats, "maxValues", maximums, value -> bound(value, true));
        stats = withSection(stats, "nullCount", nullCounts, count -> JsonValue.of(count));
        return (tightBounds ? stats : stats.with("tightBounds", JsonValue.of(false))).toString();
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

    private static <T> JsonObject withSection(
            JsonObject stats, String name, Map<TableColumn, T> values, Function<T, @Nullable JsonValue> spelling) {
        JsonObject section = JsonObject.empty();
        for (Map.Entry<TableColumn, T> entry : values.entrySet()) {
            JsonValue json = spelling.apply(entry.getValue());
            if (json != null) {
                section = withAt(section, entry.getKey().physicalPath(), json);
            }
        }
        return section.asMap().isEmpty() ? stats : stats.with(name, JsonValue.of(section));
    }

    private static JsonObject withAt(JsonObject object, List<String> path, JsonValue value) {
        String name = path.get(0);
        if (path.size() == 1) {
            return object.with(name, value);
        }
        JsonObject nested = object.get(name).flatMap(JsonValue::asObject).orElse(JsonObject.empty());
        return object.with(name, JsonValue.of(withAt(nested, path.subList(1, path.size()), value)));
    }

    /** Null for a bound that is better left out, because readers disagree on its spelling. */
    private @Nullable JsonValue bound(Object value, boolean upper) {
        if (value instanceof String text) {
            String cut = upper ? cutAbove(text) : text.substring(0, prefixEnd(text));
            return cut == null ? null : JsonValue.of(cut);
        }
        if (value instanceof BigDecimal decimal) {
            return JsonValue.number(decimal.toPlainString());
        }
        if (value instanceof Number number) {
            return Double.isFinite(number.doubleValue()) ? JsonValue.number(number.toString()) : null;
        }
        // The pattern floors to milliseconds, as the specification asks. Readers add one to a maximum.
        if (value instanceof Instant instant) {
            return JsonValue.of(WALL_CLOCK.format(instant.atOffset(ZoneOffset.UTC)) + "Z");
        }
        if (value instanceof LocalDateTime local) {
            return JsonValue.of(WALL_CLOCK.format(local));
        }
        if (value instanceof Boolean flag) {
            return JsonValue.of(flag);
        }
        return value instanceof byte[] ? null : JsonValue.of(value.toString());
    }

    /** A short string that is not below the text, or null if there is none. */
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
}

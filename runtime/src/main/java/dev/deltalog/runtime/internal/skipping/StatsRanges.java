package dev.deltalog.runtime.internal.skipping;

import dev.deltalog.model.types.DataType;
import dev.deltalog.model.types.DecimalType;
import dev.deltalog.model.types.PrimitiveType;
import dev.deltalog.model.types.StructType;
import dev.deltalog.runtime.internal.protocol.TypeWidening;
import dev.deltalog.runtime.internal.stats.FileStats;
import dev.deltalog.runtime.internal.stats.TableColumn;
import dev.deltalog.runtime.internal.stats.TypedValues;
import dev.deltalog.runtime.internal.text.Numbers;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** What one column's statistics say about a file's rows, after widening each bound to allow for rounding and truncation. */
final class StatsRanges {
    private static final Duration TRUNCATION = Duration.ofMillis(1);
    private static final char REPLACEMENT = '\uFFFD';
    /** A number keeps this many digits when a writer converts it to a double and back. */
    private static final int SAFE_DIGITS = 15;
    /** The shortest text of a double has at most this many digits, allowing one for older printers. */
    private static final int PRINTED_DIGITS = 18;

    private final DataType type;
    private final boolean trustsBounds;
    private final boolean wasFloat;
    private final @Nullable CharPadding padding;

    StatsRanges(TableColumn column) {
        Optional<List<DataType>> former = TypeWidening.formerTypes(column.field());
        this.type = column.type();
        this.trustsBounds = PartitionRanges.isComparable(column) && former.isPresent();
        this.padding = CharPadding.of(column);
        this.wasFloat = former.orElse(List.of()).contains(PrimitiveType.FLOAT);
    }

    Range of(FileStats stats, int slot) {
        Object min = trustsBounds ? stats.min(slot) : null;
        Object max = trustsBounds ? stats.max(slot) : null;
        // Only the counts 0 and numRecords are used, so wide bounds need no care.
        long nulls = type instanceof StructType ? FileStats.UNKNOWN : stats.nullCount(slot);
        boolean allNull = nulls != FileStats.UNKNOWN && nulls == stats.numRecords();
        Range range = range(nulls != 0, !allNull, widen(min, false), widen(max, true));
        // A minimum above the maximum shows that the writer ordered the values some other way.
        return range.mayBeBelow(range, true) ? range : range(nulls != 0, !allNull, null, null);
    }

    private Range range(boolean mayBeNull, boolean mayBeValue, @Nullable Object low, @Nullable Object high) {
        // Some writers leave NaN out of the maximum, so any floating-point column may hold one.
        return new Range(mayBeNull, mayBeValue, low, high, type == PrimitiveType.STRING, TypedValues.isFloating(type));
    }

    private @Nullable Object widen(@Nullable Object bound, boolean up) {
        if (bound instanceof Number number) {
            return TypedValues.isFloating(type) ? floating(number, up) : exact(number, up);
        }
        if (bound == null) {
            return null;
        }
        return switch (type.valueClass()) {
            case STRING -> bound instanceof String text ? string(withoutBrokenEnd(text), up) : null;
            case BOOLEAN -> bound instanceof Boolean ? bound : null;
            case LOCAL_DATE -> bound instanceof LocalDate ? bound : null;
            case INSTANT -> instant(bound, up);
            case LOCAL_DATE_TIME -> wallClock(bound, up);
            case LONG, INTEGER, SHORT, BYTE, FLOAT, DOUBLE, BIG_DECIMAL, BYTES, NONE -> null;
        };
    }

    private @Nullable Double floating(Number bound, boolean up) {
        double value = bound.doubleValue();
        if (Double.isNaN(value)) {
            return null;
        }
        if (wasFloat) {
            // An old file's 0.1 stands for the float nearest to 0.1, which is not the double nearest to it.
            float nearest = (float) value;
            return (double) (up ? Math.nextUp(nearest) : Math.nextDown(nearest));
        }
        return value;
    }

    private @Nullable Number exact(Number bound, boolean up) {
        if (TypedValues.isIntegral(type) && Numbers.isIntegral(bound)) {
            return bound;
        }
        if (!TypedValues.isNumeric(type) || bound instanceof Double || bound instanceof Float) {
            return null;
        }
        BigDecimal value = Numbers.toDecimal(bound);
        int scale = type instanceof DecimalType decimal ? decimal.getScale() : 0;
        if (!mayBeRounded(value, scale)) {
            return value;
        }
        BigDecimal error = value.abs().scaleByPowerOfTen(-SAFE_DIGITS);
        // Rows hold whole multiples of the column's last digit, so the widened bound can move back to the nearest.
        return up
                ? value.add(error).setScale(scale, RoundingMode.FLOOR)
                : value.subtract(error).setScale(scale, RoundingMode.CEILING);
    }

    /** Whether the number may be what a writer got by passing the true bound through a double. */
    private static boolean mayBeRounded(BigDecimal value, int scale) {
        if (value.scale() <= scale && value.precision() - value.scale() + scale < SAFE_DIGITS) {
            return false;
        }
        if (value.stripTrailingZeros().precision() <= PRINTED_DIGITS) {
            return true;
        }
        // So many digits come from a double only if it was printed in full, or to the column's scale.
        double nearest = value.doubleValue();
        return Double.isFinite(nearest)
                && new BigDecimal(nearest).subtract(value).abs().compareTo(value.ulp()) < 0;
    }

    private String string(String bound, boolean up) {
        if (padding == null) {
            return bound;
        }
        return up ? padding.upperBound(bound) : padding.lowerBound(bound);
    }

    /**
     * Drops any U+FFFD at the end, which comes from truncating inside a character, or is an old writer's mark of a
     * truncated bound.
     */
    private static String withoutBrokenEnd(String bound) {
        int end = bound.length();
        while (end > 0 && bound.charAt(end - 1) == REPLACEMENT) {
            end--;
        }
        return bound.substring(0, end);
    }

    private static @Nullable Instant instant(Object bound, boolean up) {
        if (bound instanceof LocalDateTime local) {
            return instant(local.toInstant(up ? ZoneOffset.MIN : ZoneOffset.MAX), up);
        }
        if (bound instanceof Instant instant) {
            return up ? instant.plus(TRUNCATION) : instant;
        }
        return null;
    }

    private static @Nullable Object wallClock(Object bound, boolean up) {
        if (bound instanceof LocalDateTime local) {
            return up ? local.plus(TRUNCATION) : local;
        }
        return bound instanceof LocalDate ? bound : null;
    }
}

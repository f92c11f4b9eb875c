package dev.deltalog.runtime.internal.stats;

import dev.deltalog.model.DeltaLogException;
import dev.deltalog.model.internal.Utf8;
import dev.deltalog.model.types.DataType;
import dev.deltalog.model.types.DecimalType;
import dev.deltalog.model.types.ValueClass;
import dev.deltalog.runtime.internal.text.DateTimes;
import dev.deltalog.runtime.internal.text.Numbers;
import dev.deltalog.runtime.internal.text.Texts;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.charset.StandardCharsets;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Converts and orders the Java values of columns. Each type names its {@link ValueClass}. */
public final class TypedValues {
    private TypedValues() {}

    /** Whether values of the type have a Java class and an order. */
    public static boolean isOrdered(DataType type) {
        return type.valueClass() != ValueClass.NONE;
    }

    public static boolean isFloating(DataType type) {
        ValueClass values = type.valueClass();
        return values == ValueClass.FLOAT || values == ValueClass.DOUBLE;
    }

    public static boolean isIntegral(DataType type) {
        ValueClass values = type.valueClass();
        return values == ValueClass.LONG
                || values == ValueClass.INTEGER
                || values == ValueClass.SHORT
                || values == ValueClass.BYTE;
    }

    public static boolean isTime(DataType type) {
        return type.valueClass() == ValueClass.LOCAL_DATE || isTimestamp(type);
    }

    /** With a zone or without. */
    public static boolean isTimestamp(DataType type) {
        return isInstant(type) || isWallClock(type);
    }

    public static boolean isInstant(DataType type) {
        return type.valueClass() == ValueClass.INSTANT;
    }

    public static boolean isWallClock(DataType type) {
        return type.valueClass() == ValueClass.LOCAL_DATE_TIME;
    }

    public static boolean isNumeric(DataType type) {
        return isIntegral(type) || isFloating(type) || type instanceof DecimalType;
    }

    /** The value that the text spells in the type, or null. A {@code timestamp} without a zone is read as UTC. */
    public static @Nullable Object parse(String text, DataType type) {
        Object value = parseLoosely(text, type);
        if (value instanceof LocalDateTime local && isInstant(type)) {
            return local.toInstant(ZoneOffset.UTC);
        }
        if (value instanceof Instant instant && isWallClock(type)) {
            // Some writers end wall-clock times with a Z. No other zone has an evident meaning.
            return text.endsWith("Z") ? LocalDateTime.ofInstant(instant, ZoneOffset.UTC) : null;
        }
        return value == null ? null : convert(value, type);
    }

    /**
     * Parses the text without checking that the value fits the type, and gives null if it is malformed. An integer or a
     * decimal is a {@code BigDecimal} of any size. A timestamp of either type is an {@code Instant} if the text has a
     * zone, and otherwise a {@code LocalDateTime}.
     */
    public static @Nullable Object parseLoosely(String text, DataType type) {
        return switch (type.valueClass()) {
            case STRING -> text;
            case LONG, INTEGER, SHORT, BYTE, BIG_DECIMAL -> Numbers.parseDecimal(text);
            case FLOAT -> Numbers.parseFloat(text);
            case DOUBLE -> Numbers.parseDouble(text);
            case BOOLEAN -> parseBoolean(text);
            case BYTES -> text.getBytes(StandardCharsets.UTF_8);
            case LOCAL_DATE -> DateTimes.parseDate(text);
            case INSTANT, LOCAL_DATE_TIME -> DateTimes.parseTimestamp(text);
            case NONE -> null;
        };
    }

    public static @Nullable Boolean parseBoolean(String text) {
        return (text.equalsIgnoreCase("true") || text.equalsIgnoreCase("false")) ? Boolean.valueOf(text) : null;
    }

    /** The same value in the type's own class, or null if that would change it. */
    public static @Nullable Object convert(Object value, DataType type) {
        return switch (type.valueClass()) {
            case STRING -> value instanceof String ? value : null;
            case LONG, INTEGER, SHORT, BYTE -> toIntegral(value, type.valueClass());
            case BIG_DECIMAL -> toDecimal(value, (DecimalType) type);
            case FLOAT -> toFloat(value);
            case DOUBLE -> toDouble(value);
            case BOOLEAN -> value instanceof Boolean ? value : null;
            case BYTES -> value instanceof byte[] ? value : null;
            case LOCAL_DATE -> value instanceof LocalDate && DateTimes.isInRange(value) ? value : null;
            case INSTANT -> toInstant(value);
            case LOCAL_DATE_TIME -> toLocalDateTime(value);
            case NONE -> null;
        };
    }

    /** As {@link #convert}, but fails with the column's name if the column cannot hold the value. */
    public static Object require(Object value, TableColumn column) {
        Object converted = convert(value, column.type());
        if (converted == null || (converted instanceof String text && !Utf8.canEncode(text))) {
            throw new DeltaLogException("Column " + column + " is of type " + column.type() + ", which cannot hold the "
                    + value.getClass().getSimpleName() + " " + Texts.quote(value.toString()));
        }
        return converted;
    }

    /**
     * Orders two values of comparable types as Spark does: -0.0 equals 0.0, NaN equals itself and is above every
     * number, strings are UTF-8 bytes, and a date is its midnight.
     */
    public static int compare(Object a, Object b) {
        if (a instanceof Long x && b instanceof Long y) {
            return Long.compare(x, y);
        }
        if (a instanceof String x) {
            return Texts.compare(x, (String) b);
        }
        if (a instanceof Number x) {
            return compareNumbers(x, (Number) b);
        }
        if (a instanceof Instant x) {
            return x.compareTo((Instant) b);
        }
        if (a instanceof Boolean x) {
            return x.compareTo((Boolean) b);
        }
        if (a instanceof byte[] x) {
            return Arrays.compareUnsigned(x, (byte[]) b);
        }
        if (a instanceof LocalDate x && b instanceof LocalDate y) {
            return x.compareTo(y);
        }
        return wallClock(a).compareTo(wallClock(b));
    }

    public static boolean isNaN(@Nullable Object value) {
        return (value instanceof Double || value instanceof Float) && Double.isNaN(((Number) value).doubleValue());
    }

    /** False for NaN and the infinities, and true for every other value, number or not. */
    public static boolean isFinite(Object value) {
        return !(value instanceof Double || value instanceof Float) || Double.isFinite(((Number) value).doubleValue());
    }

    private static int compareNumbers(Number a, Number b) {
        if (a instanceof Double || a instanceof Float || b instanceof Double || b instanceof Float) {
            // Adding zero turns -0.0 into 0.0.
            return Double.compare(a.doubleValue() + 0.0, b.doubleValue() + 0.0);
        }
        if (a instanceof BigDecimal || b instanceof BigDecimal) {
            return Numbers.toDecimal(a).compareTo(Numbers.toDecimal(b));
        }
        return Long.compare(a.longValue(), b.longValue());
    }

    /** A {@code LocalDateTime} itself, or a date's midnight. */
    public static LocalDateTime wallClock(Object value) {
        return value instanceof LocalDate date ? date.atStartOfDay() : (LocalDateTime) value;
    }

    private static @Nullable BigDecimal exactNumber(Object value) {
        if (value instanceof BigInteger integer) {
            return exactNumber(new BigDecimal(integer));
        }
        if (value instanceof BigDecimal decimal) {
            return Numbers.isReasonable(decimal) ? decimal : null;
        }
        return Numbers.isIntegral(value) ? Numbers.toDecimal(value) : null;
    }

    private static @Nullable Object toIntegral(Object value, ValueClass type) {
        // Nearly all integers in statistics.
        if (value instanceof Long number && type == ValueClass.LONG) {
            return number;
        }
        if (value instanceof Long number && type == ValueClass.INTEGER && number == number.intValue()) {
            return number.intValue();
        }
        BigDecimal number = exactNumber(value);
        if (number == null) {
            return null;
        }
        try {
            return switch (type) {
                case BYTE -> number.byteValueExact();
                case SHORT -> number.shortValueExact();
                case INTEGER -> number.intValueExact();
                default -> number.longValueExact();
            };
        } catch (ArithmeticException e) {
            return null;
        }
    }

    private static @Nullable BigDecimal toDecimal(Object value, DecimalType type) {
        BigDecimal number = exactNumber(value);
        if (number == null) {
            return null;
        }
        try {
            BigDecimal scaled = number.setScale(type.getScale());
            return scaled.precision() <= type.getPrecision() ? scaled : null;
        } catch (ArithmeticException e) {
            return null;
        }
    }

    private static @Nullable Double toDouble(Object value) {
        if (value instanceof Double || value instanceof Float) {
            return ((Number) value).doubleValue();
        }
        BigDecimal number = exactNumber(value);
        boolean exact = number != null
                && Double.isFinite(number.doubleValue())
                && new BigDecimal(number.doubleValue()).compareTo(number) == 0;
        return exact ? ((Number) value).doubleValue() : null;
    }

    private static @Nullable Float toFloat(Object value) {
        Double number = toDouble(value);
        boolean exact = number != null && Double.compare(number.floatValue(), number) == 0;
        return exact ? ((Number) value).floatValue() : null;
    }

    private static @Nullable Instant toInstant(Object value) {
        if (value instanceof OffsetDateTime time) {
            return toInstant(time.toInstant());
        }
        if (value instanceof ZonedDateTime time) {
            return toInstant(time.toInstant());
        }
        return value instanceof Instant instant && DateTimes.isInRange(instant) ? instant : null;
    }

    private static @Nullable LocalDateTime toLocalDateTime(Object value) {
        boolean local = value instanceof LocalDate || value instanceof LocalDateTime;
        return local && DateTimes.isInRange(value) ? wallClock(value) : null;
    }
}

package dev.deltalog.runtime.internal.skipping;

import dev.deltalog.model.types.DataType;
import dev.deltalog.model.types.DecimalType;
import dev.deltalog.model.types.PrimitiveType;
import dev.deltalog.runtime.expressions.Literal;
import dev.deltalog.runtime.internal.stats.TypedValues;
import dev.deltalog.runtime.internal.text.Numbers;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.RoundingMode;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.temporal.ChronoUnit;
import java.util.Objects;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/** Converts a literal to the type of the column that it is compared with.  */
final class Literals {
    private static final DecimalType ANY_DECIMAL = DecimalType.of(38, 18);

    private Literals() {}

    /** The type that a literal has by itself. */
    static DataType typeOf(Literal literal) {
        Object value = literal.getValue().orElse(null);
        if (value instanceof BigDecimal number) {
            return TypedValues.convert(number, PrimitiveType.LONG) != null ? PrimitiveType.LONG : ANY_DECIMAL;
        }
        if (value instanceof Instant || value instanceof LocalDateTime) {
            return PrimitiveType.TIMESTAMP;
        }
        if (value instanceof LocalDate) {
            return PrimitiveType.DATE;
        }
        if (value instanceof Double) {
            return PrimitiveType.DOUBLE;
        }
        if (value instanceof Boolean) {
            return PrimitiveType.BOOLEAN;
        }
        if (value instanceof String) {
            return PrimitiveType.STRING;
        }
        return value == null ? PrimitiveType.VOID : PrimitiveType.BINARY;
    }

    /** The literal as a value of the type, or null if it is not one. Exact numbers are never rounded. */
    static @Nullable Range convert(Literal literal, DataType type, WallClock clock) {
        Object value = literal.getValue().orElse(null);
        if (value == null) {
            return Range.NULL;
        }
        if (value instanceof String text) {
            value = TypedValues.parseLoosely(text, type == PrimitiveType.FLOAT ? PrimitiveType.DOUBLE : type);
        }
        if (value instanceof Number number) {
            return TypedValues.isNumeric(type) ? number(number, type) : null;
        }
        Object converted = value == null ? null : other(value, type, clock);
        return converted == null ? null : Range.of(converted);
    }

    /** The value of a literal that {@link #convert} accepts. For a {@code float} it is a double, since Spark widens the column. */
    static Object valueOf(Literal literal, DataType type, WallClock clock) {
        Range range = convert(literal, type == PrimitiveType.FLOAT ? PrimitiveType.DOUBLE : type, clock);
        return Objects.requireNonNull(Objects.requireNonNull(range).low());
    }

    /** The greatest value of the type that is not above a result of {@link #valueOf}, or null if all are. */
    static @Nullable Object floor(Object value, DataType type) {
        if (type == PrimitiveType.FLOAT) {
            float nearest = ((Double) value).floatValue();
            return nearest > (Double) value ? Math.nextDown(nearest) : nearest;
        }
        if (type instanceof DecimalType decimal) {
            BigDecimal max = new BigDecimal(
                    BigInteger.TEN.pow(decimal.getPrecision()).subtract(BigInteger.ONE), decimal.getScale());
            return floor(value, max.negate(), max);
        }
        if (TypedValues.isIntegral(type)) {
            long max = LongStream.of(Long.MAX_VALUE, Integer.MAX_VALUE, Short.MAX_VALUE, Byte.MAX_VALUE)
                    .filter(candidate -> TypedValues.convert(candidate, type) != null)
                    .findFirst()
                    .orElseThrow();
            return floor(value, BigDecimal.valueOf(-max - 1), BigDecimal.valueOf(max));
        }
        ChronoUnit unit =
                type instanceof PrimitiveType primitive ? primitive.timeUnit().orElse(null) : null;
        if (value instanceof LocalDateTime time) {
            return unit == null ? time.toLocalDate() : time.truncatedTo(unit);
        }
        return value instanceof Instant time && unit != null ? time.truncatedTo(unit) : value;
    }

    private static @Nullable BigDecimal floor(Object number, BigDecimal min, BigDecimal max) {
        if (TypedValues.compare(number, max) >= 0) {
            return max;
        }
        return TypedValues.compare(number, min) < 0
                ? null
                : Numbers.toDecimal(number).setScale(max.scale(), RoundingMode.FLOOR);
    }

    private static Range number(Number number, DataType type) {
        if (type == PrimitiveType.FLOAT) {
            // No float is 0.1. Some engines round the literal and others widen the column, so allow for both.
            double wide = number.doubleValue();
            double narrow = number.floatValue();
            return Range.between(Math.min(wide, narrow), Math.max(wide, narrow));
        }
        if (type == PrimitiveType.DOUBLE) {
            return Range.of(number.doubleValue());
        }
        Object integer = TypedValues.isIntegral(type) ? TypedValues.convert(number, PrimitiveType.LONG) : null;
        return Range.of(integer == null ? number : integer);
    }

    private static @Nullable Object other(Object value, DataType type, WallClock clock) {
        if (TypedValues.isInstant(type) && !(value instanceof Instant)) {
            return value instanceof LocalDate || value instanceof LocalDateTime
                    ? clock.literal(TypedValues.wallClock(value))
                    : null;
        }
        if (type == PrimitiveType.DATE && value instanceof Instant instant) {
            return clock.literal(instant);
        }
        return type == PrimitiveType.DATE && value instanceof LocalDateTime ? value : TypedValues.convert(value, type);
    }
}

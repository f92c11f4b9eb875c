package dev.deltalog.duckdb;

import static dev.deltalog.duckdb.Sql.call;
import static dev.deltalog.duckdb.Sql.cast;

import dev.deltalog.model.types.DataType;
import dev.deltalog.model.types.PrimitiveType;
import dev.deltalog.model.types.ValueClass;
import java.math.BigDecimal;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.time.temporal.ChronoField;
import java.time.temporal.ChronoUnit;
import java.util.HexFormat;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Values of the types without parts, on their way between Java and DuckDB. They travel as text, and times as counts since 1970, so
 * that no zone, calendar or locale has a say.
 */
final class Scalars {
    private static final String EPOCH = "DATE '1970-01-01'";
    private static final LocalDateTime LOCAL_EPOCH = LocalDateTime.ofInstant(Instant.EPOCH, ZoneOffset.UTC);

    private Scalars() {}

    /** DuckDB's name for the type, if it has one that holds the same values. */
    static Optional<String> typeName(DataType type) {
        return Optional.ofNullable(
                switch (type.valueClass()) {
                    case INSTANT -> isInMicroseconds(type) ? "TIMESTAMPTZ" : null;
                    case LOCAL_DATE_TIME -> isInMicroseconds(type) ? "TIMESTAMP" : null;
                    case NONE -> type == PrimitiveType.VOID ? "INTEGER" : null;
                    default -> type.toSql();
                });
    }

    private static boolean isInMicroseconds(DataType type) {
        return ((PrimitiveType) type).timeUnit().equals(Optional.of(ChronoUnit.MICROS));
    }

    static String literal(@Nullable Object value, DataType type) {
        return value == null && type == PrimitiveType.VOID
                ? "NULL"
                : fromText(value == null ? "NULL" : Sql.text(toText(value)), type);
    }

    static String toText(Object value) {
        if (value instanceof LocalDateTime time) {
            return toText(time.toInstant(ZoneOffset.UTC));
        }
        if (value instanceof Instant time) {
            return Long.toString(Math.addExact(
                    Math.multiplyExact(time.getEpochSecond(), 1_000_000), time.get(ChronoField.MICRO_OF_SECOND)));
        }
        if (value instanceof LocalDate day) {
            return Long.toString(day.toEpochDay());
        }
        if (value instanceof byte[] bytes) {
            return HexFormat.of().formatHex(bytes);
        }
        return value instanceof BigDecimal number ? number.toPlainString() : value.toString();
    }

    /** The expression that turns what {@link #toText} gave into a value. */
    static String fromText(String text, DataType type) {
        return switch (type.valueClass()) {
            case INSTANT, LOCAL_DATE_TIME -> fromMicroseconds(cast(text, "BIGINT"), type);
            case LOCAL_DATE -> "(" + EPOCH + " + " + cast(text, "INTEGER") + ")";
            case BYTES -> call("unhex", cast(text, "VARCHAR"));
            default -> cast(text, typeName(type).orElseThrow());
        };
    }

    static String fromMicroseconds(String count, DataType type) {
        return call(type.valueClass() == ValueClass.INSTANT ? "make_timestamptz" : "make_timestamp", count);
    }

    /** The expression to select for {@link #read}. An infinite time becomes null. */
    static String forReading(String value, DataType type) {
        return switch (type.valueClass()) {
            case INSTANT, LOCAL_DATE_TIME -> call("epoch_us", value);
            case LOCAL_DATE -> Sql.choice(call("isinf", value), "NULL", value + " - " + EPOCH);
            default -> value;
        };
    }

    static @Nullable Object read(@Nullable Object selected, DataType type) {
        if (!(selected instanceof Long count)) {
            return selected;
        }
        return switch (type.valueClass()) {
            case INSTANT -> Instant.EPOCH.plus(count, ChronoUnit.MICROS);
            case LOCAL_DATE_TIME -> LOCAL_EPOCH.plus(count, ChronoUnit.MICROS);
            case LOCAL_DATE -> LocalDate.ofEpochDay(count);
            default -> count;
        };
    }
}

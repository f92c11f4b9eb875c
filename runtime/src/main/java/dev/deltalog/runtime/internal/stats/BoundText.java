package dev.deltalog.runtime.internal.stats;

import com.fasterxml.jackson.core.io.JsonStringEncoder;
import dev.deltalog.model.types.DataType;
import dev.deltalog.model.types.PrimitiveType;
import java.math.BigDecimal;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeFormatterBuilder;
import java.time.temporal.ChronoField;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** A minimum or a maximum as JSON statistics spell it. */
public final class BoundText {
    private BoundText() {}

    /** Appends the value as JSON. NaN and the infinities are quoted, as Spark logs them. */
    public static void append(Object value, StringBuilder json) {
        if (value instanceof BigDecimal decimal) {
            json.append(decimal.toPlainString());
        } else if (value instanceof Boolean || (value instanceof Number && TypedValues.isFinite(value))) {
            json.append(value);
        } else if (value instanceof Instant time) {
            Formats.TIME.formatTo(LocalDateTime.ofInstant(time, ZoneOffset.UTC), json.append('"'));
            json.append("Z\"");
        } else if (value instanceof LocalDateTime time) {
            Formats.TIME.formatTo(time, json.append('"'));
            json.append('"');
        } else {
            JsonStringEncoder.getInstance().quoteAsString(value.toString(), json.append('"'));
            json.append('"');
        }
    }

    /** The start of an object's member: its quoted name and a colon. */
    public static String label(String name) {
        StringBuilder json = new StringBuilder();
        append(name, json);
        return json.append(':').toString();
    }

    /** As {@link TypedValues#parseLoosely}, except that a spelling whose meaning is in doubt gives null. */
    public static @Nullable Object parse(String text, DataType type) {
        if (type == PrimitiveType.BINARY) {
            // Writers do not agree on an encoding.
            return null;
        }
        if (TypedValues.isWallClock(type)) {
            return TypedValues.parse(text, type);
        }
        Object value = TypedValues.parseLoosely(text, type);
        return value instanceof Instant && hasTruncatedOffset(text) ? null : value;
    }

    /** Zones once had offsets such as -07:52:58, and Spark logged those without their seconds. */
    private static boolean hasTruncatedOffset(String text) {
        char sign = text.charAt(text.length() - "+00:00".length());
        return (sign == '+' || sign == '-')
                && !(text.endsWith(":00") || text.endsWith(":15") || text.endsWith(":30") || text.endsWith(":45"));
    }

    /** A class of its own, so that a program that only reads does not pay to load the formatter. */
    private static final class Formats {
        static final DateTimeFormatter TIME = new DateTimeFormatterBuilder()
                .appendPattern("uuuu-MM-dd'T'HH:mm:ss")
                .appendFraction(ChronoField.NANO_OF_SECOND, 3, 9, true)
                .toFormatter(Locale.ROOT);
    }
}

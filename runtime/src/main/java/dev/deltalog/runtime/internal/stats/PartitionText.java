package dev.deltalog.runtime.internal.stats;

import dev.deltalog.model.DeltaLogException;
import dev.deltalog.model.types.DataType;
import dev.deltalog.model.types.PrimitiveType;
import dev.deltalog.runtime.internal.protocol.TimePrecision;
import dev.deltalog.runtime.internal.text.Texts;
import java.math.BigDecimal;
import java.nio.charset.StandardCharsets;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.time.temporal.ChronoField;
import java.util.Arrays;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Partition values as the log spells them. */
public final class PartitionText {
    /** Hive's directory name for a null value. Some writers log it as the value itself. */
    public static final String HIVE_NULL = "__HIVE_DEFAULT_PARTITION__";

    private PartitionText() {}

    /** The column's text among a file's partition values, or null if its value is null. A missing key is null too. */
    public static @Nullable String lookUp(Map<String, ? extends @Nullable String> values, TableColumn column) {
        String key = column.physicalPath().get(0);
        String text = values.get(key);
        if (text == null && !values.containsKey(key)) {
            for (String otherCase : values.keySet()) {
                if (otherCase.equalsIgnoreCase(key)) {
                    text = values.get(otherCase);
                }
            }
        }
        return text == null || spellsNull(text, column.type()) ? null : text;
    }

    /** The Java value of the text. A {@code timestamp} without a zone is read as UTC. */
    public static @Nullable Object parse(@Nullable String text, DataType type) {
        if (text == null || spellsNull(text, type)) {
            return null;
        }
        Object value = TypedValues.parse(text, type);
        if (value == null) {
            throw new DeltaLogException(Texts.quote(text) + " is not a value of type " + type);
        }
        return value;
    }

    /** As {@link #parse(String, DataType)}, with a failure that names the column. */
    public static @Nullable Object parse(@Nullable String text, TableColumn column) {
        try {
            return parse(text, column.type());
        } catch (DeltaLogException e) {
            throw new DeltaLogException("Partition column " + column + ": " + e.getMessage(), e);
        }
    }

    /** The text for a caller's value. It is refused unless reading it back gives the same value. */
    public static @Nullable String format(@Nullable Object value, TableColumn column) {
        if (value == null) {
            return null;
        }
        Object typed = TypedValues.require(value, column);
        String text = spell(typed, column.type());
        Object readBack = parse(text, column);
        if (readBack == null || TypedValues.compare(typed, readBack) != 0) {
            throw new DeltaLogException("Partition column " + column + ": " + whyUnwritable(typed, column.type()));
        }
        return text;
    }

    private static boolean spellsNull(String text, DataType type) {
        return text.isEmpty()
                || (text.equals(HIVE_NULL) && type != PrimitiveType.STRING && type != PrimitiveType.BINARY);
    }

    /** The text of a value, unchecked. A wall-clock time stays without a zone, also where the type has one. */
    public static String spell(Object value, DataType type) {
        if (value instanceof Instant instant) {
            return Formats.UTC.format(instant) + TimePrecision.of(type).fraction(instant) + "Z";
        }
        if (value instanceof LocalDateTime local) {
            boolean isWhole = local.get(ChronoField.NANO_OF_SECOND) == 0;
            return Formats.SECONDS.format(local)
                    + (isWhole ? "" : TimePrecision.of(type).fraction(local));
        }
        if (value instanceof byte[] bytes) {
            return new String(bytes, StandardCharsets.UTF_8);
        }
        return value instanceof BigDecimal decimal ? decimal.toPlainString() : value.toString();
    }

    private static String whyUnwritable(Object value, DataType type) {
        if (value instanceof byte[] bytes && bytes.length > 0) {
            return "the log holds only bytes that are valid UTF-8, unlike " + Texts.shorten(Arrays.toString(bytes));
        }
        if (value instanceof Instant || value instanceof LocalDateTime) {
            return value + " is finer than a " + TimePrecision.of(type);
        }
        return "the log cannot tell an empty value from null; pass null";
    }

    /** A class of its own, so that a program that only reads does not pay to load the formatters. */
    private static final class Formats {
        static final DateTimeFormatter SECONDS = DateTimeFormatter.ofPattern("uuuu-MM-dd HH:mm:ss", Locale.ROOT);

        static final DateTimeFormatter UTC = DateTimeFormatter.ofPattern("uuuu-MM-dd'T'HH:mm:ss", Locale.ROOT)
                .withZone(ZoneOffset.UTC);
    }
}

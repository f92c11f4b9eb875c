package dev.deltalog.runtime.internal.stats;

import dev.deltalog.model.types.DataType;
import dev.deltalog.model.types.PrimitiveType;
import java.math.BigDecimal;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/** Reads one minimum or maximum from its JSON text. Whatever is malformed or in doubt reads as absent. */
public final class StatsValues {
    private static final BigDecimal LARGEST_EXACT_DOUBLE = BigDecimal.valueOf(1L << 53);

    private StatsValues() {}

    /** The bound in the type's own class, or null if that class cannot hold it faithfully. */
    public static @Nullable Object parse(String text, DataType type) {
        Object value = parseLoosely(text, type);
        if (value == null || (TypedValues.isIntegral(type) && mayBeRounded(value, text))) {
            return null;
        }
        return TypedValues.convert(value, type);
    }

    /** As {@link TypedValues#parseLoosely}, but for the spellings that statistics cannot be trusted in. */
    static @Nullable Object parseLoosely(String text, DataType type) {
        if (type == PrimitiveType.BINARY) {
            // Writers do not agree on an encoding.
            return null;
        }
        if (type == PrimitiveType.TIMESTAMP_NTZ) {
            return TypedValues.parse(text, type);
        }
        Object value = TypedValues.parseLoosely(text, type);
        return value instanceof Instant && hasCutOffset(text) ? null : value;
    }

    private static boolean mayBeRounded(Object integer, String text) {
        boolean plain = text.indexOf('.') < 0 && text.indexOf('e') < 0 && text.indexOf('E') < 0;
        return !plain && ((BigDecimal) integer).abs().compareTo(LARGEST_EXACT_DOUBLE) >= 0;
    }

    /** Zones once had offsets such as -07:52:58, and Spark logged those without their seconds. */
    private static boolean hasCutOffset(String text) {
        char sign = text.charAt(text.length() - "+00:00".length());
        return (sign == '+' || sign == '-')
                && !(text.endsWith(":00") || text.endsWith(":15") || text.endsWith(":30") || text.endsWith(":45"));
    }
}

package dev.deltalog.runtime.internal.text;

import java.math.BigDecimal;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * Parses numbers strictly: it takes ASCII digits only, no type suffix, and no number so long that arithmetic would be
 * slow.
 */
public final class Numbers {
    private static final int MAX_DIGITS = 1000;
    private static final int MAX_SCALE = 2000;
    // Room for the sign, the point, leading zeros and the exponent around the digits.
    private static final int MAX_LENGTH = MAX_DIGITS + 20;

    private Numbers() {}

    public static boolean isIntegral(Object value) {
        return value instanceof Long || value instanceof Integer || value instanceof Short || value instanceof Byte;
    }

    public static boolean isReasonable(BigDecimal number) {
        return number.scale() >= -MAX_SCALE && number.scale() <= MAX_SCALE && number.precision() <= MAX_DIGITS;
    }

    /** The number, or null if the text is not one. */
    public static @Nullable BigDecimal parseDecimal(String text) {
        if (!looksNumeric(text)) {
            return null;
        }
        try {
            BigDecimal number = new BigDecimal(text);
            return isReasonable(number) ? number : null;
        } catch (NumberFormatException e) {
            return null;
        }
    }

    /** The number, or null if the text is not one. NaN and the infinities are read as Java, Rust and C spell them. */
    public static @Nullable Double parseDouble(String text) {
        if (!looksNumeric(text)) {
            return nonFinite(text);
        }
        try {
            return Double.valueOf(text);
        } catch (NumberFormatException e) {
            return null;
        }
    }

    /** As {@link #parseDouble}. The text is rounded once, as going through a double can give the next float. */
    public static @Nullable Float parseFloat(String text) {
        Double number = parseDouble(text);
        if (number == null) {
            return null;
        }
        return Double.isFinite(number) ? Float.parseFloat(text) : number.floatValue();
    }

    /** The exact value of an integer or a decimal. */
    public static BigDecimal toDecimal(Object number) {
        return number instanceof BigDecimal decimal ? decimal : BigDecimal.valueOf(((Number) number).longValue());
    }

    private static @Nullable Double nonFinite(String text) {
        return switch (text.toLowerCase(Locale.ROOT)) {
            case "nan", "-nan" -> Double.NaN;
            case "inf", "+inf", "infinity", "+infinity" -> Double.POSITIVE_INFINITY;
            case "-inf", "-infinity" -> Double.NEGATIVE_INFINITY;
            default -> null;
        };
    }

    private static boolean looksNumeric(String text) {
        if (text.isEmpty() || text.length() > MAX_LENGTH) {
            return false;
        }
        for (int i = 0; i < text.length(); i++) {
            char c = text.charAt(i);
            if ((c < '0' || c > '9') && c != '.' && c != '-' && c != '+' && c != 'e' && c != 'E') {
                return false;
            }
        }
        return true;
    }
}

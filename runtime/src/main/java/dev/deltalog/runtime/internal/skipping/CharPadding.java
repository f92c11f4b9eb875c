package dev.deltalog.runtime.internal.skipping;

import dev.deltalog.runtime.internal.stats.TableColumn;
import java.util.OptionalLong;
import org.jspecify.annotations.Nullable;

/**
 * How strings compare in a {@code CHAR(n)} column. Spark pads both the column's values and the literals that they meet
 * with spaces, so trailing spaces never matter. The log may hold a value with or without its padding.
 *
 * @param length the n, in code points
 */
record CharPadding(int length) {
    /** Padding to a greater length would take too much memory, so such a column's values are not compared at all. */
    private static final int MAX_LENGTH = 10_000;

    /** The column's padding, or null if it has none or is too long. */
    static @Nullable CharPadding of(TableColumn column) {
        OptionalLong length = column.charLength();
        return length.isEmpty() || isTooLong(column) ? null : new CharPadding((int) length.getAsLong());
    }

    static boolean isTooLong(TableColumn column) {
        return column.charLength().orElse(0) > MAX_LENGTH;
    }

    /** The text with just enough trailing spaces to reach the length. */
    String pad(String text) {
        int end = text.length();
        while (end > 0 && text.charAt(end - 1) == ' ') {
            end--;
        }
        return text.substring(0, end) + " ".repeat(Math.max(0, length - text.codePointCount(0, end)));
    }

    /** A logged minimum as a bound on padded values. It may have had more padding than they do. */
    String lowerBound(String min) {
        return min.substring(0, endOfValue(min));
    }

    /** A logged maximum as a prefix that bounds padded values. "a" is below "a\t" as logged, but above it padded. */
    String upperBound(String max) {
        return max.substring(0, firstControl(max, 0));
    }

    /** Whether {@link #pad} orders the literal as Spark does, which pads the column further to meet a longer one. */
    boolean ordersExactly(String literal) {
        return firstControl(literal, endOfValue(literal)) == literal.length();
    }

    private int endOfValue(String text) {
        return text.offsetByCodePoints(0, Math.min(length, text.codePointCount(0, text.length())));
    }

    /** The index of the next character that sorts below a space, or else the text's length. */
    private static int firstControl(String text, int from) {
        int at = from;
        while (at < text.length() && text.charAt(at) >= ' ') {
            at++;
        }
        return at;
    }
}

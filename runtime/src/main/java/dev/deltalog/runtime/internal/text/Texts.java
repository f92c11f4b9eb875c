package dev.deltalog.runtime.internal.text;

import java.util.Collection;
import java.util.Locale;
import java.util.Optional;

/** Strings as Delta orders them, and as error messages show them. */
public final class Texts {
    private static final int SHOWN_LENGTH = 100;

    private Texts() {}

    /** Compares as UTF-8 bytes would. {@code String.compareTo} puts U+10000 and above before U+E000. */
    public static int compare(String a, String b) {
        int shared = Math.min(a.length(), b.length());
        for (int i = 0; i < shared; i++) {
            if (a.charAt(i) != b.charAt(i)) {
                return rank(a.charAt(i)) - rank(b.charAt(i));
            }
        }
        return a.length() - b.length();
    }

    private static int rank(char c) {
        return Character.isSurrogate(c) ? c + Character.MIN_SUPPLEMENTARY_CODE_POINT : c;
    }

    /** Whether UTF-8 can hold the text: every surrogate is half of a pair. */
    public static boolean isWellFormed(String text) {
        return text.codePoints().noneMatch(c -> c >= Character.MIN_SURROGATE && c <= Character.MAX_SURROGATE);
    }

    /** The start of a text that may be huge. */
    public static String shorten(String text) {
        return text.length() <= SHOWN_LENGTH ? text : text.substring(0, SHOWN_LENGTH) + "...";
    }

    public static String quote(String text) {
        return "'" + shorten(text) + "'";
    }

    /** The candidate that the fewest edits turn the text into, ignoring case. */
    public static Optional<String> nearest(String text, Collection<String> candidates) {
        String nearest = null;
        int least = Integer.MAX_VALUE;
        for (String candidate : candidates) {
            int edits = editDistance(folded(text), folded(candidate));
            if (edits < least) {
                nearest = candidate;
                least = edits;
            }
        }
        return Optional.ofNullable(nearest);
    }

    private static String folded(String text) {
        return shorten(text).toLowerCase(Locale.ROOT);
    }

    private static int editDistance(String a, String b) {
        int[] row = new int[b.length() + 1];
        for (int j = 0; j < row.length; j++) {
            row[j] = j;
        }
        for (int i = 1; i <= a.length(); i++) {
            int diagonal = row[0];
            row[0] = i;
            for (int j = 1; j < row.length; j++) {
                int replace = diagonal + (a.charAt(i - 1) == b.charAt(j - 1) ? 0 : 1);
                diagonal = row[j];
                row[j] = Math.min(replace, Math.min(row[j], row[j - 1]) + 1);
            }
        }
        return row[b.length()];
    }
}

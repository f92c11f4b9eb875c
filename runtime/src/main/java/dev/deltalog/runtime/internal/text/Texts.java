package dev.deltalog.runtime.internal.text;

import dev.deltalog.model.Secrets;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.Locale;
import java.util.Optional;
import org.apache.commons.text.similarity.LevenshteinDistance;

/** Orders strings as Delta does, and prepares them for error messages. */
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

    /** Cuts a long text short, so that it fits in an error message. */
    public static String shorten(String text) {
        // A password is no longer recognised once its end is cut off.
        String shown = Secrets.hidePasswords(text);
        return shown.length() <= SHOWN_LENGTH ? shown : shown.substring(0, SHOWN_LENGTH) + "...";
    }

    public static String quote(String text) {
        return "'" + shorten(text) + "'";
    }

    /**
     * The candidate that is most like the text, ignoring case. Empty if all differ in more than about half of their
     * characters.
     */
    public static Optional<String> nearest(String text, Collection<String> candidates) {
        return Optional.of(candidates)
                .filter(all -> !all.isEmpty())
                .map(all -> Collections.min(all, Comparator.comparingInt(candidate -> edits(text, candidate))))
                .filter(candidate -> edits(text, candidate) <= (Math.max(text.length(), candidate.length()) + 1) / 2);
    }

    /** How many characters must be added, removed or changed to turn one text into the other, ignoring case. */
    public static int edits(String one, String other) {
        return LevenshteinDistance.getDefaultInstance().apply(folded(one), folded(other));
    }

    private static String folded(String text) {
        return shorten(text).toLowerCase(Locale.ROOT);
    }
}

package dev.deltalog.runtime.internal.text;

import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Names the characters that are invisible, or that look like ASCII punctuation. They come with text that was pasted from
 * a document or a chat, and an error message that only repeated them would look correct.
 */
public final class Lookalikes {
    // The two Unicode categories of quotation marks, then the low quotes, the acute accent, primes and full-width
    // forms.
    private static final String QUOTES = "\\p{Pi}\\p{Pf}\\u201a\\u201e\\u00b4\\u2032\\u2033\\uff02\\uff07";
    private static final Pattern QUOTE = Pattern.compile("[" + QUOTES + "]");
    // Spaces, controls, format characters, dashes and the minus sign.
    private static final Pattern ANY = Pattern.compile("[\\p{Z}\\p{Cc}\\p{Cf}\\p{Pd}\\u2212" + QUOTES + "&&[^ -]]");

    private Lookalikes() {}

    public static boolean hasTypographicQuote(String text) {
        return QUOTE.matcher(text).find();
    }

    /** A clause for an error message that names the first such character in the text. Empty if there is none. */
    public static String mention(String text) {
        Matcher found = ANY.matcher(text);
        return found.find() ? "; it contains " + name(text.codePointAt(found.start())) : "";
    }

    /** A visible ASCII character as it is, and any other in the form {@code U+00A0 (NO-BREAK SPACE)}. */
    public static String name(int codePoint) {
        if (codePoint > ' ' && codePoint <= '~') {
            return Character.toString(codePoint);
        }
        String name = Character.getName(codePoint);
        return String.format(Locale.ROOT, "U+%04X (%s)", codePoint, name == null ? "unassigned" : name);
    }
}

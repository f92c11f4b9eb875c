package dev.deltalog.runtime.internal.jobs.drift;

import java.util.Locale;

/**
 * Turns names from a log, which may hold any character, into Java identifiers and literals. The results are printable
 * ASCII.
 */
final class JavaText {
    private static final int MAX_IDENTIFIER_LENGTH = 60;

    private JavaText() {}

    /** The name's letters and digits in camel case, starting with a capital letter. */
    static String capitalized(String name) {
        StringBuilder camel = new StringBuilder();
        for (String word : name.split("[^A-Za-z0-9]+", -1)) {
            if (!word.isEmpty()) {
                boolean shouts = word.equals(word.toUpperCase(Locale.ROOT));
                camel.append(Character.toUpperCase(word.charAt(0)));
                camel.append(shouts ? word.substring(1).toLowerCase(Locale.ROOT) : word.substring(1));
            }
        }
        camel.setLength(Math.min(camel.length(), MAX_IDENTIFIER_LENGTH));
        return camel.isEmpty() || Character.isDigit(camel.charAt(0)) ? "Field" + camel : camel.toString();
    }

    static String uncapitalized(String identifier) {
        return Character.toLowerCase(identifier.charAt(0)) + identifier.substring(1);
    }

    static String literal(String text) {
        StringBuilder literal = new StringBuilder("\"");
        for (int i = 0; i < text.length(); i++) {
            char c = text.charAt(i);
            if (c == '"' || c == '\\') {
                literal.append('\\').append(c);
            } else if (c < ' ') {
                // The escape is octal, since the compiler would turn a Unicode escape back into a line break.
                literal.append(String.format(Locale.ROOT, "\\%03o", (int) c));
            } else if (c > '~') {
                literal.append(String.format(Locale.ROOT, "\\u%04x", (int) c));
            } else {
                literal.append(c);
            }
        }
        return literal.append('"').toString();
    }
}

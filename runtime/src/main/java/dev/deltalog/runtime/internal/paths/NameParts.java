package dev.deltalog.runtime.internal.paths;

import org.apache.hadoop.fs.Path;

/** Formats and validates the parts of a file name. It uses no formatter, because those use the locale's digits. */
public final class NameParts {
    private static final String ZEROS = "00000000000000000000";

    private NameParts() {}

    public static String versionDigits(long version) {
        return pad(version, 20);
    }

    public static String partDigits(int part) {
        return pad(part, 10);
    }

    private static String pad(long number, int width) {
        String digits = Long.toString(number);
        return ZEROS.substring(0, width - digits.length()).concat(digits);
    }

    public static Path child(Path directory, String name) {
        // The three-part form keeps a colon in the name from being read as a scheme.
        return new Path(directory, new Path(null, null, "./" + name));
    }

    public static boolean isUuid(String text) {
        return !text.isEmpty() && text.indexOf('.') < 0 && text.indexOf('/') < 0;
    }

    public static String requireUuid(String text) {
        if (!isUuid(text)) {
            throw new IllegalArgumentException("A UUID must be text with no dot or slash, but is '" + text + "'");
        }
        return text;
    }

    public static void require(boolean holds, String rule, long first, long second) {
        if (!holds) {
            throw new IllegalArgumentException("Expected " + rule + ", but got " + first + " and " + second);
        }
    }
}

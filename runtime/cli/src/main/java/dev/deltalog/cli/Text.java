package dev.deltalog.cli;

import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;

/** Formats values for people to read, in the same way in every locale. */
final class Text {
    /** A regular expression for a space of any kind. */
    static final String SPACE = "[\\s\\p{Z}]";

    private static final List<String> BYTE_UNITS = List.of("KiB", "MiB", "GiB", "TiB", "PiB", "EiB");
    private static final DateTimeFormatter TIME = DateTimeFormatter.ofPattern(
                    "uuuu-MM-dd'T'HH:mm:ss.SSS'Z'", Locale.ROOT)
            .withZone(ZoneOffset.UTC);

    private Text() {}

    /** Escapes the characters that could control a terminal. JSON text stays valid and keeps its meaning. */
    static String printable(String text) {
        if (isPlain(text)) {
            return text;
        }
        StringBuilder safe = new StringBuilder();
        text.codePoints().forEach(point -> {
            if (isUnsafe(point)) {
                safe.append("\\u").append(HexFormat.of().toHexDigits((char) point));
            } else {
                safe.appendCodePoint(point);
            }
        });
        return safe.toString();
    }

    /** How many terminal columns printable text takes. */
    static int width(String text) {
        return isPlain(text)
                ? text.length()
                : text.codePoints().map(Text::widthOf).sum();
    }

    /** Whether the text is printable ASCII, as nearly all is. */
    private static boolean isPlain(String text) {
        for (int i = 0; i < text.length(); i++) {
            if ((char) (text.charAt(i) - ' ') > '~' - ' ') {
                return false;
            }
        }
        return true;
    }

    /**
     * Appends text to the start of a line, and breaks it at spaces so that it fits. Later lines begin below the text's start. A word
     * is never cut, as it may be a path to copy: one that is too long begins further left.
     */
    static List<String> wrap(String start, String text, int limit) {
        int indent = width(start);
        if (indent + width(text) <= limit) {
            return List.of(start + text);
        }
        List<String> lines = new ArrayList<>();
        String line = start;
        for (String word : words(text)) {
            int length = width(word.stripTrailing());
            if (width(line) + length > limit) {
                if (!line.isBlank()) {
                    lines.add(line.stripTrailing());
                }
                line = " ".repeat(Math.max(0, Math.min(indent, limit - length)));
            }
            line += word;
        }
        lines.add(line);
        return lines;
    }

    /** Each word has the spaces that follow it. After final spaces comes an empty one. */
    private static List<String> words(String text) {
        List<String> words = new ArrayList<>();
        int start = 0;
        for (int space = text.indexOf(' '); space >= 0; space = text.indexOf(' ', space + 1)) {
            if (!text.startsWith(" ", space + 1)) {
                words.add(text.substring(start, space + 1));
                start = space + 1;
            }
        }
        words.add(text.substring(start));
        return words;
    }

    static String abbreviated(String text, int length) {
        return text.codePointCount(0, text.length()) <= length
                ? text
                : text.substring(0, text.offsetByCodePoints(0, length - 3)) + "...";
    }

    static String number(long value) {
        StringBuilder digits = new StringBuilder().append(value);
        for (int at = digits.length() - 3; at > (value < 0 ? 1 : 0); at -= 3) {
            digits.insert(at, ',');
        }
        return digits.toString();
    }

    static String count(long value, String noun) {
        return number(value) + " " + noun + (value == 1 ? "" : "s");
    }

    static String bytes(long bytes) {
        if (bytes < 1024) {
            return bytes + " B";
        }
        int unit = (Long.SIZE - 1 - Long.numberOfLeadingZeros(bytes)) / 10;
        long tenths = Math.round(10.0 * bytes / (1L << (10 * unit)));
        return tenths / 10 + "." + tenths % 10 + " " + BYTE_UNITS.get(unit - 1);
    }

    static String time(Instant instant) {
        return TIME.format(instant);
    }

    static String time(long epochMillis) {
        return time(Instant.ofEpochMilli(epochMillis));
    }

    // Controls, half surrogate pairs, line separators, and the marks that reverse the direction of what follows.
    private static boolean isUnsafe(int point) {
        return Character.isISOControl(point)
                || (point >= Character.MIN_SURROGATE && point <= Character.MAX_SURROGATE)
                || (point >= 0x2028 && point <= 0x202e)
                || (point >= 0x2066 && point <= 0x2069);
    }

    private static int widthOf(int point) {
        if (point < 0x300) {
            return 1;
        }
        int type = Character.getType(point);
        if (type == Character.NON_SPACING_MARK || type == Character.ENCLOSING_MARK || type == Character.FORMAT) {
            return 0;
        }
        boolean wide = Character.isIdeographic(point)
                || (point >= 0x3000 && point <= 0x33ff) // Kana and CJK punctuation
                || (point >= 0xac00 && point <= 0xd7a3) // Hangul
                || (point >= 0xff01 && point <= 0xff60) // Full-width forms
                || (point >= 0x1f300 && point <= 0x1faff); // Emoji
        return wide ? 2 : 1;
    }

    /** Also strips no-break spaces, which come with text that was pasted from a document. */
    static String strip(String typed) {
        return typed.replaceAll("^" + SPACE + "+|" + SPACE + "+\\z", "");
    }
}

package dev.deltalog.model.internal.json;

/** JSON's grammar for numbers. */
public final class JsonNumbers {
    private JsonNumbers() {}

    public static boolean isNumber(String text) {
        int start = text.startsWith("-") ? 1 : 0;
        int at = text.startsWith("0", start) ? start + 1 : afterDigits(text, start);
        if (text.startsWith(".", at)) {
            at = afterDigits(text, at + 1);
        }
        if (text.startsWith("e", at) || text.startsWith("E", at)) {
            boolean signed = text.startsWith("+", at + 1) || text.startsWith("-", at + 1);
            at = afterDigits(text, at + (signed ? 2 : 1));
        }
        return at == text.length();
    }

    /** The position after one or more digits, or -1. */
    private static int afterDigits(String text, int start) {
        int at = start;
        while (at < text.length() && text.charAt(at) >= '0' && text.charAt(at) <= '9') {
            at++;
        }
        return at == start ? -1 : at;
    }
}

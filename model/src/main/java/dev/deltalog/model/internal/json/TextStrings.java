package dev.deltalog.model.internal.json;

import dev.deltalog.model.internal.ByteWords;
import java.util.function.Supplier;

/**
 * The strings of JSON that is already a Java string. It is scanned as one byte for each character, which is much quicker to
 * get than UTF-8, and its strings are cut from the original.
 */
final class TextStrings implements PlainStrings {
    /** The byte for a character that does not fit one. */
    static final char TOO_WIDE = 0xFF;

    private final String json;
    private String text = "";

    TextStrings(String json) {
        this.json = json;
    }

    /** A byte for each character, and then so many zeros. */
    @SuppressWarnings("deprecation") // That getBytes drops the high bits, and there are none.
    static byte[] narrow(String text, int padding) {
        byte[] bytes = new byte[text.length() + padding];
        if (isNarrow(text)) {
            text.getBytes(0, text.length(), bytes, 0);
            return bytes;
        }
        for (int i = 0; i < text.length(); i++) {
            char next = text.charAt(i);
            bytes[i] = (byte) (next <= TOO_WIDE ? next : TOO_WIDE);
        }
        return bytes;
    }

    /** It costs nothing for a string that the JVM holds as a byte for each character, since the compiler drops the loop. */
    private static boolean isNarrow(String text) {
        for (int i = 0; i < text.length(); i++) {
            if (text.charAt(i) > 0xFF) {
                return false;
            }
        }
        return true;
    }

    @Override
    public int endOfPlainRun(byte[] bytes, int from) {
        for (int at = from; ; at += Long.BYTES) {
            long marks = PlainStrings.special(ByteWords.get(bytes, at));
            if (marks != 0) {
                return at + ByteWords.beforeMark(marks);
            }
        }
    }

    @Override
    public String plain(byte[] bytes, int from, int to) {
        return json.substring(from, to);
    }

    @Override
    public String name(byte[] bytes, int from, int to) {
        return plain(bytes, from, to);
    }

    Supplier<String> deferred(int from, int to) {
        return () -> json.substring(from, to);
    }

    @Override
    public int read(byte[] bytes, int from) throws UnusualJsonException {
        StringBuilder unescaped = new StringBuilder();
        for (int at = from; ; ) {
            int end = endOfPlainRun(bytes, at);
            unescaped.append(json, at, end);
            if (bytes[end] == '"') {
                text = unescaped.toString();
                return end + 1;
            }
            if (bytes[end] != '\\') {
                throw new UnusualJsonException();
            }
            unescaped.append((char) PlainStrings.escaped(bytes[end + 1]));
            at = end + 2;
        }
    }

    @Override
    public String text() {
        return text;
    }
}

package dev.deltalog.model.internal.json;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.deltalog.model.internal.ByteWords;
import java.util.function.Supplier;

/**
 * The strings of JSON that is already a Java string. It is scanned as one byte for each character, which is much quicker to
 * get than UTF-8, and its strings are cut from the original.
 */
final class TextStrings implements PlainStrings {
    /** The byte for a character that does not fit one. */
    static final char TOO_WIDE = '?';

    private final String json;
    private String text = "";

    TextStrings(String json) {
        this.json = json;
    }

    static byte[] narrow(String text) {
        byte[] bytes = text.getBytes(ISO_8859_1);
        if (bytes.length < text.length()) {
            // The encoder has given one byte for both halves of a surrogate pair.
            bytes = new byte[text.length()];
            for (int i = 0; i < bytes.length; i++) {
                bytes[i] = (byte) (text.charAt(i) <= 0xFF ? text.charAt(i) : TOO_WIDE);
            }
        }
        return bytes;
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

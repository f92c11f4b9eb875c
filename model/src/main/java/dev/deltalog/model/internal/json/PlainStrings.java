package dev.deltalog.model.internal.json;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.deltalog.model.internal.ByteWords;
import java.nio.ByteBuffer;
import java.util.Arrays;

/**
 * Scans the strings of {@link PlainTokens}. It unescapes a word at a time, because the statistics in an add have an escaped
 * quote every few bytes, and are most of a commit.
 */
final class PlainStrings {
    private static final char REPLACEMENT = '\uFFFD';

    private byte[] unescaped = new byte[0];
    private String text = "";
    private int length;

    /** The position of the next quote, backslash or control character, or byte beyond ASCII unless those are known to be valid. */
    static int endOfPlainRun(byte[] bytes, int from, boolean isValidUtf8) {
        long suspect = isValidUtf8 ? 0 : -1;
        for (int at = from; ; at += Long.BYTES) {
            long word = ByteWords.get(bytes, at);
            long marks = ByteWords.equalTo(word, '"')
                    | ByteWords.equalTo(word, '\\')
                    | ByteWords.below(word, ' ')
                    | ByteWords.beyondAscii(word & suspect);
            if (marks != 0) {
                return at + ByteWords.beforeMark(marks);
            }
        }
    }

    /** The string that was read last. */
    String text() {
        return text;
    }

    /** Reads a string from after its opening quote, and gives the position after its closing one. */
    int read(byte[] bytes, int from) throws UnusualJsonException {
        length = 0;
        for (int at = from; ; ) {
            at = copyUsualWords(bytes, at);
            // The next word has something else in it, so it is taken byte by byte.
            for (int end = at + Long.BYTES; at < end; ) {
                byte next = bytes[at++];
                if (next == '"') {
                    text = decode(unescaped, length);
                    return at;
                }
                if (next == '\\') {
                    next = bytes[at++];
                    if (next != '"' && next != '\\' && next != '/') {
                        throw new UnusualJsonException();
                    }
                } else if (next >= 0 && next < ' ') {
                    throw new UnusualJsonException();
                }
                unescaped[length++] = next;
            }
        }
    }

    /** Copies words without control characters in which the only escape is that of a quote. It leaves room for one more word. */
    private int copyUsualWords(byte[] bytes, int from) {
        byte[] out = unescaped;
        int copied = length;
        long escapedFirst = 0;
        for (int at = from; ; at += Long.BYTES) {
            if (copied + Long.BYTES > out.length) {
                out = unescaped = Arrays.copyOf(out, 2 * out.length + 1024);
            }
            long word = ByteWords.get(bytes, at);
            long backslashes = ByteWords.eachEqualTo(word, '\\');
            long escaped = backslashes << Byte.SIZE | escapedFirst;
            if (((ByteWords.eachEqualTo(word, '"') ^ escaped) | ByteWords.below(word, ' ')) != 0) {
                length = copied;
                return escapedFirst == 0 ? at : at - 1;
            }
            escapedFirst = backslashes >>> (Long.SIZE - Byte.SIZE);
            ByteWords.put(out, copied, without(backslashes, word));
            copied += Long.BYTES - Long.bitCount(backslashes);
        }
    }

    /** Two at a time, since few words have more, and a branch on their number would be mispredicted. */
    private static long without(long marks, long word) {
        long kept = word;
        long first = marks;
        do {
            long second = (first & (first - 1)) >>> Byte.SIZE;
            kept = ByteWords.withoutMarked(ByteWords.withoutMarked(kept, first), second);
            first = (second & (second - 1)) >>> Byte.SIZE;
        } while (first != 0);
        return kept;
    }

    // The decoder leaves a replacement character for bytes that are not UTF-8. Spark also ends truncated maxima with
    // one.
    private static String decode(byte[] bytes, int length) throws UnusualJsonException {
        String decoded = new String(bytes, 0, length, UTF_8);
        if (decoded.indexOf(REPLACEMENT) >= 0
                && !ByteBuffer.wrap(bytes, 0, length).equals(ByteBuffer.wrap(decoded.getBytes(UTF_8)))) {
            throw new UnusualJsonException();
        }
        return decoded;
    }
}

package dev.deltalog.model.internal.json;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.deltalog.model.internal.ByteWords;
import dev.deltalog.model.internal.Utf8Decoder;
import java.util.Arrays;

/**
 * The strings of lines of UTF-8. It unescapes a word at a time, because the statistics in an add have an escaped
 * quote every few bytes, and are most of a commit.
 */
final class Utf8Strings implements PlainStrings {
    private final FieldNames names = new FieldNames();
    private final Utf8Decoder decoder = new Utf8Decoder();

    private byte[] unescaped = new byte[0];
    private String text = "";
    private int length;

    @Override
    public int endOfPlainRun(byte[] bytes, int from) {
        for (int at = from; ; at += Long.BYTES) {
            long word = ByteWords.get(bytes, at);
            long marks = PlainStrings.special(word) | ByteWords.beyondAscii(word);
            if (marks != 0) {
                return at + ByteWords.beforeMark(marks);
            }
        }
    }

    @Override
    public String name(byte[] bytes, int from, int to) {
        return names.of(bytes, from, to);
    }

    @Override
    public String plain(byte[] bytes, int from, int to) {
        return new String(bytes, from, to - from, ISO_8859_1);
    }

    @Override
    public String text() {
        return text;
    }

    @Override
    public int read(byte[] bytes, int from) throws UnusualJsonException {
        length = 0;
        for (int at = from; ; ) {
            at = copyUsualWords(bytes, at);
            // The next word has something else in it, so it is taken byte by byte.
            for (int end = at + Long.BYTES; at < end; ) {
                byte next = bytes[at++];
                if (next == '"') {
                    text = decode();
                    return at;
                }
                if (next == '\\') {
                    next = PlainStrings.escaped(bytes[at++]);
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

    private String decode() throws UnusualJsonException {
        String decoded = decoder.decode(unescaped, 0, length);
        if (decoded == null) {
            throw new UnusualJsonException();
        }
        return decoded;
    }
}

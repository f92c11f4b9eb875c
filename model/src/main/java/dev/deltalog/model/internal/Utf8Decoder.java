package dev.deltalog.model.internal;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.US_ASCII;

import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import org.jspecify.annotations.Nullable;

/**
 * Decodes similar texts from UTF-8, one after another, and refuses invalid bytes. The JDK goes byte by byte after the first
 * character beyond ASCII, which is slow for statistics: they are long, and have few such characters.
 */
public final class Utf8Decoder {
    /** After so many texts in a row that are all ASCII, the next is expected to be. */
    private static final int ASCII_STREAK = 8;

    private char[] chars = new char[0];
    private int asciiStreak = ASCII_STREAK;

    /** Null if the bytes are not UTF-8. */
    public @Nullable String decode(byte[] bytes, int offset, int length) {
        if (asciiStreak == ASCII_STREAK) {
            String ascii = new String(bytes, offset, length, US_ASCII);
            if (ascii.indexOf('\uFFFD') < 0) {
                return ascii;
            }
        }
        if (chars.length < length) {
            chars = new char[Math.max(length, length + length / 8)];
        }
        int count = toChars(bytes, offset, offset + length);
        asciiStreak = count == length ? asciiStreak + 1 : 0;
        return count < 0 ? null : new String(chars, 0, count);
    }

    /** Widens all bytes at once, and then moves each run of ASCII to its place. Gives the number of characters, or -1. */
    private int toChars(byte[] bytes, int from, int to) {
        char[] out = chars;
        ISO_8859_1.newDecoder().decode(ByteBuffer.wrap(bytes, from, to - from), CharBuffer.wrap(out), true);
        int count = 0;
        for (int at = from; at < to; ) {
            int end = endOfAscii(bytes, at, to);
            System.arraycopy(out, at - from, out, count, end - at);
            count += end - at;
            for (at = end; at < to && bytes[at] < 0; ) {
                int point = codePoint((int) word(bytes, at, to));
                if (point < 0) {
                    return -1;
                }
                at += point < 0x800 ? 2 : point < 0x10000 ? 3 : 4;
                count += Character.toChars(point, out, count);
            }
        }
        return count;
    }

    private static int endOfAscii(byte[] bytes, int from, int to) {
        for (int at = from; at < to; at += Long.BYTES) {
            long marks = ByteWords.beyondAscii(word(bytes, at, to));
            if (marks != 0) {
                return at + ByteWords.beforeMark(marks);
            }
        }
        return to;
    }

    private static long word(byte[] bytes, int from, int to) {
        if (to - from >= Long.BYTES) {
            return ByteWords.get(bytes, from);
        }
        long word = 0;
        for (int at = to - 1; at >= from; at--) {
            word = word << Byte.SIZE | (bytes[at] & 0xFF);
        }
        return word;
    }

    /** The character of several bytes that starts these four. It is -1 unless they are the shortest form of a Unicode scalar value. */
    private static int codePoint(int four) {
        int second = four >> 8 & 0x3F;
        if ((four & 0xC0E0) == 0x80C0) {
            int point = (four & 0x1F) << 6 | second;
            return point < 0x80 ? -1 : point;
        }
        int third = four >> 16 & 0x3F;
        if ((four & 0xC0C0F0) == 0x8080E0) {
            int point = (four & 0x0F) << 12 | second << 6 | third;
            return point < 0x800 || Character.isSurrogate((char) point) ? -1 : point;
        }
        int point = (four & 0x07) << 18 | second << 12 | third << 6 | (four >> 24 & 0x3F);
        return (four & 0xC0C0C0F8) == 0x808080F0 && Character.isSupplementaryCodePoint(point) ? point : -1;
    }
}

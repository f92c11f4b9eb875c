package dev.deltalog.model.internal;

import static java.nio.charset.StandardCharsets.US_ASCII;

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
        if (chars.length < length + Long.BYTES) {
            chars = new char[Math.addExact(length, length / 8 + Long.BYTES)];
        }
        int count = toChars(bytes, offset, offset + length, chars);
        asciiStreak = count == length ? asciiStreak + 1 : 0;
        return count < 0 ? null : new String(chars, 0, count);
    }

    /** Gives the number of characters, or -1. It may write up to a word's worth beyond them. */
    private static int toChars(byte[] bytes, int from, int to, char[] out) {
        int count = 0;
        int at = from;
        while (at < to) {
            long word = word(bytes, at, to);
            for (int i = 0; i < Long.BYTES; i++) {
                out[count + i] = (char) (word >>> (i * Byte.SIZE) & 0xFF);
            }
            if (ByteWords.beyondAscii(word) == 0) {
                at += Long.BYTES;
                count += Long.BYTES;
                continue;
            }
            int ascii = ByteWords.beforeMark(ByteWords.beyondAscii(word));
            at += ascii;
            count += ascii;
            do {
                int point = codePoint(bytes, at, to);
                if (point < 0) {
                    return -1;
                }
                at += point < 0x800 ? 2 : point < 0x10000 ? 3 : 4;
                count += Character.toChars(point, out, count);
            } while (at < to && bytes[at] < 0);
        }
        // The zeros that filled the last word were taken for characters.
        return count - (at - to);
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

    /** Reads a character of several bytes. Gives -1 unless they are the shortest form of a Unicode scalar value. */
    private static int codePoint(byte[] bytes, int at, int to) {
        int four = (int) word(bytes, at, to);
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

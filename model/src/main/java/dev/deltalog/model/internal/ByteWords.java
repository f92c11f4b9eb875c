package dev.deltalog.model.internal;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;

/**
 * Handles eight bytes at a time, as a little-endian word. A test marks each byte that it finds with its high bit. Only the
 * first mark is certain, since a borrow may mark later bytes too.
 */
public final class ByteWords {
    private static final VarHandle WORDS = MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);
    private static final long ONES = 0x0101010101010101L;
    private static final long HIGH_BITS = 0x8080808080808080L;

    private ByteWords() {}

    public static long get(byte[] bytes, int at) {
        return (long) WORDS.get(bytes, at);
    }

    /** The word with zeros in place of any bytes after the first {@code count}. */
    public static long first(byte[] bytes, int at, int count) {
        long word = get(bytes, at);
        return count < Long.BYTES ? word & ~(-1L << (count * Byte.SIZE)) : word;
    }

    public static void put(byte[] bytes, int at, long word) {
        WORDS.set(bytes, at, word);
    }

    /** Marks the bytes below an ASCII character. */
    public static long below(long word, int character) {
        return (word - ONES * character) & ~word & HIGH_BITS;
    }

    public static long equalTo(long word, char character) {
        return below(word ^ ONES * character, 1);
    }

    /** As {@link #equalTo}, at a little more cost, but every mark is certain. */
    public static long eachEqualTo(long word, char character) {
        long differences = word ^ ONES * character;
        return ~(((differences & ~HIGH_BITS) + ~HIGH_BITS) | differences) & HIGH_BITS;
    }

    /** The word without its first marked byte, if it has one. The later bytes move down. */
    public static long withoutMarked(long word, long marks) {
        long before = ((marks & -marks) >>> (Byte.SIZE - 1)) - 1;
        return (word & before) | ((word >>> Byte.SIZE) & ~before);
    }

    public static long beyondAscii(long word) {
        return word & HIGH_BITS;
    }

    /** Marks the bytes other than '0' to '9'. */
    public static long notDigits(long word) {
        long values = word ^ ONES * '0';
        return ((values + ONES * (0x80 - 10)) | values) & HIGH_BITS;
    }

    /** The number that the first bytes spell, which must be one to eight digits. It joins them in twos, fours and eights. */
    public static long number(long word, int count) {
        long digits = (word ^ ONES * '0') << ((Long.BYTES - count) * Byte.SIZE);
        long twos = (digits * 10 + (digits >>> 8)) & 0x00FF00FF00FF00FFL;
        long fours = (twos * 100 + (twos >>> 16)) & 0x0000FFFF0000FFFFL;
        return (fours * 10_000 + (fours >>> 32)) & 0xFFFFFFFFL;
    }

    /** How many bytes come before the first mark, which is 8 if there is none. */
    public static int beforeMark(long marks) {
        return Long.numberOfTrailingZeros(marks) >>> 3;
    }
}

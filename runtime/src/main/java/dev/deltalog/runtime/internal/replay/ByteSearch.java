package dev.deltalog.runtime.internal.replay;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;

/** Finds a word in bytes. It tests eight places at a time for the word's first and last byte, and only then the rest. */
final class ByteSearch {
    private static final VarHandle WORDS = MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);
    private static final long ONES = 0x0101010101010101L;
    private static final long HIGH_BITS = 0x8080808080808080L;

    private final byte[] word;

    ByteSearch(String ascii) {
        this.word = ascii.getBytes(StandardCharsets.US_ASCII);
    }

    /** The first place in the range where the word starts and fits, or -1. */
    int indexIn(byte[] bytes, int from, int to) {
        int lastStart = to - word.length;
        for (int at = skipMisses(bytes, from, lastStart); at <= lastStart; at = skipMisses(bytes, at + 1, lastStart)) {
            if (Arrays.equals(bytes, at, at + word.length, word, 0, word.length)) {
                return at;
            }
        }
        return -1;
    }

    private int skipMisses(byte[] bytes, int from, int lastStart) {
        int span = word.length - 1;
        long firsts = word[0] * ONES;
        long lasts = word[span] * ONES;
        int at = from;
        for (int end = lastStart - Long.BYTES; at < end; at += Long.BYTES) {
            long differences = ((long) WORDS.get(bytes, at) ^ firsts) | ((long) WORDS.get(bytes, at + span) ^ lasts);
            long zeroBytes = (differences - ONES) & ~differences & HIGH_BITS;
            if (zeroBytes != 0) {
                return at + Long.numberOfTrailingZeros(zeroBytes) / Byte.SIZE;
            }
        }
        return at;
    }
}

package dev.deltalog.runtime.internal.parquet.format;

import dev.deltalog.model.internal.ByteWords;
import java.util.Arrays;

/** A growing array of bytes. Numbers are little-endian, as in all of Parquet. */
final class ByteSink {
    private byte[] bytes = new byte[0];
    private int size;

    int size() {
        return size;
    }

    /** The array, of which the first {@link #size} bytes are in use. */
    byte[] array() {
        return bytes;
    }

    void clear() {
        size = 0;
    }

    void truncate(int smaller) {
        size = smaller;
    }

    /** Clears the sink, and lends its array, which has at least that many bytes. */
    byte[] emptyArray(int length) {
        clear();
        reserve(length);
        return bytes;
    }

    /** Appends the lowest bytes of a number, up to all eight. */
    void put(long number, int width) {
        reserve(Long.BYTES);
        ByteWords.put(bytes, size, number);
        size += width;
    }

    void put(byte[] source, int offset, int length) {
        reserve(length);
        System.arraycopy(source, offset, bytes, size, length);
        size += length;
    }

    void put(ByteSink other) {
        put(other.bytes, 0, other.size);
    }

    void putVarint(int number) {
        int rest = number;
        for (; rest >= 0x80; rest >>>= 7) {
            put(rest | 0x80, 1);
        }
        put(rest, 1);
    }

    private void reserve(int more) {
        if (more > bytes.length - size) {
            grow(more);
        }
    }

    private void grow(int more) {
        bytes = Arrays.copyOf(bytes, Math.max(Math.addExact(size, more), 2 * bytes.length));
    }
}

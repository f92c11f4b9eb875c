package dev.deltalog.runtime.internal.parquet.format;

import dev.deltalog.model.internal.ByteWords;
import java.nio.ByteBuffer;

/**
 * Decodes the RLE/bit-packing hybrid encoding of levels and dictionary ids. Unlike parquet-java's decoder, it can skip a
 * run in one step, and it does not load hundreds of generated bit-packing classes at start-up.
 */
final class RleDecoder {
    private static final int GROUP = 8;

    private final byte[] data;
    private final int end;
    private final int width;
    private final long mask;
    private int position;
    private long left;
    private boolean packed;
    private int repeated;
    private long bit;

    RleDecoder(ByteBuffer data, int width) {
        ParquetFormatException.unless(width >= 0 && width <= Integer.SIZE, "values have an impossible bit width");
        this.data = data.array();
        this.position = data.arrayOffset() + data.position();
        this.end = position + data.remaining();
        this.width = width;
        this.mask = (1L << width) - 1;
    }

    /** Whether that many of the next values are known to be equal. */
    boolean repeatsFor(int count) {
        ensureRun();
        return !packed && left >= count;
    }

    /** Decodes the next values, which must be of less than 16 bits. Gives the greatest. */
    int read(short[] into, int count) {
        int greatest = 0;
        for (int from = 0, to; from < count; from = to) {
            ensureRun();
            to = from + (int) Math.min(count - from, left);
            left -= to - from;
            for (int i = from; i < to; i++) {
                int value = packed ? unpack() : repeated;
                into[i] = (short) value;
                greatest = Math.max(greatest, value);
            }
        }
        return greatest;
    }

    int next() {
        ensureRun();
        left--;
        return packed ? unpack() : repeated;
    }

    private int unpack() {
        int at = (int) (bit >>> 3);
        int shift = (int) (bit & 7);
        long word = at <= end - Long.BYTES ? ByteWords.get(data, at) : littleEndian(at, (shift + width + 7) / 8);
        bit += width;
        return (int) ((word >>> shift) & mask);
    }

    void skip(int count) {
        for (long remaining = count; remaining > 0; ) {
            ensureRun();
            long step = Math.min(remaining, left);
            bit += step * width;
            left -= step;
            remaining -= step;
        }
    }

    private void ensureRun() {
        while (left == 0) {
            startRun();
        }
    }

    private void startRun() {
        int header = varint();
        long length = Integer.toUnsignedLong(header) >>> 1;
        packed = (header & 1) == 1;
        left = packed ? length * GROUP : length;
        bit = (long) position * Byte.SIZE;
        long size = packed ? length * width : (width + 7) / 8;
        repeated = packed ? 0 : (int) littleEndian(position, (int) size);
        // Some writers leave out the padding of the last group.
        position = (int) Math.min(end, position + size);
    }

    private long littleEndian(int at, int size) {
        ParquetFormatException.unless(size <= end - at, "a page ends before its values do");
        long value = 0;
        for (int i = 0; i < size; i++) {
            value |= (data[at + i] & 0xFFL) << (i * Byte.SIZE);
        }
        return value;
    }

    private int varint() {
        int value = 0;
        for (int shift = 0; ; shift += 7) {
            ParquetFormatException.unless(position < end && shift < Integer.SIZE, "a page ends before its values do");
            byte next = data[position++];
            value |= (next & 0x7F) << shift;
            if (next >= 0) {
                return value;
            }
        }
    }
}

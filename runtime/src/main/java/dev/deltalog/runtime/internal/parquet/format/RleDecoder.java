package dev.deltalog.runtime.internal.parquet.format;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;

/**
 * Decodes the RLE/bit-packing hybrid encoding of levels and dictionary ids. Unlike parquet-java's decoder, it can skip a
 * run in one step, and it does not load hundreds of generated bit-packing classes at start-up.
 */
final class RleDecoder {
    private static final int GROUP = 8;

    private final ByteBuffer data;
    private final int width;
    private final long mask;
    private long left;
    private boolean packed;
    private int repeated;
    private long bit;

    RleDecoder(ByteBuffer data, int width) {
        ParquetFormatException.unless(width >= 0 && width <= Integer.SIZE, "values have an impossible bit width");
        this.data = data.slice().order(ByteOrder.LITTLE_ENDIAN);
        this.width = width;
        this.mask = (1L << width) - 1;
    }

    /** How many of the next values are known to be equal, which is at least one. */
    int repeats() {
        ensureRun();
        return packed ? 1 : (int) left;
    }

    int next() {
        ensureRun();
        left--;
        if (!packed) {
            return repeated;
        }
        int at = (int) (bit >>> 3);
        int shift = (int) (bit & 7);
        long word = at + Long.BYTES <= data.limit() ? data.getLong(at) : littleEndian(at, (shift + width + 7) / 8);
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
        bit = (long) data.position() * Byte.SIZE;
        long size = packed ? length * width : (width + 7) / 8;
        repeated = packed ? 0 : (int) littleEndian(data.position(), (int) size);
        // Some writers leave out the padding of the last group.
        data.position((int) Math.min(data.limit(), data.position() + size));
    }

    private long littleEndian(int at, int size) {
        ParquetFormatException.unless(at + size <= data.limit(), "a page ends before its values do");
        long value = 0;
        for (int i = 0; i < size; i++) {
            value |= (data.get(at + i) & 0xFFL) << (i * Byte.SIZE);
        }
        return value;
    }

    private int varint() {
        int value = 0;
        for (int shift = 0; ; shift += 7) {
            ParquetFormatException.unless(
                    data.hasRemaining() && shift < Integer.SIZE, "a page ends before its values do");
            byte next = data.get();
            value |= (next & 0x7F) << shift;
            if (next >= 0) {
                return value;
            }
        }
    }
}

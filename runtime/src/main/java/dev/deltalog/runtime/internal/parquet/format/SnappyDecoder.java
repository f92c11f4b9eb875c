package dev.deltalog.runtime.internal.parquet.format;

import dev.deltalog.model.internal.ByteWords;

/**
 * Decompresses Snappy's raw format: a size, and then elements, which are literals or copies of earlier output. This is
 * the largest cost of reading a checkpoint. snappy-java's native code is slower on statistics, whose elements are short.
 */
final class SnappyDecoder {
    // The kinds of element are the two low bits of its first byte, the tag.
    private static final int LITERAL = 0;
    private static final int NEAR_COPY = 1;
    private static final int FAR_COPY = 3;

    /** A literal's tag can state this length. Higher values say how many bytes of length follow. */
    private static final int MAX_LENGTH_IN_TAG = 60;

    /** An element up to this long is moved as four words, whatever its length. The next one overwrites the excess. */
    private static final int SHORT = 4 * Long.BYTES;

    private static final int[] SHORT_LENGTHS = new int[256];
    private static final int[] DISTANCES_IN_TAG = new int[256];
    private static final int[] DISTANCE_MASKS = new int[256];

    static {
        for (int tag = 0; tag < 256; tag++) {
            int kind = tag & 3;
            int length = kind == NEAR_COPY ? 4 + (tag >> 2 & 7) : 1 + (tag >> 2);
            // A short element is no longer than its distance. These values let one test of that rule out all others.
            SHORT_LENGTHS[tag] = length > SHORT || kind == FAR_COPY ? Integer.MAX_VALUE : length;
            DISTANCES_IN_TAG[tag] = kind == LITERAL ? SHORT : kind == NEAR_COPY ? tag >> 5 << Byte.SIZE : 0;
            DISTANCE_MASKS[tag] = (1 << (Byte.SIZE * kind)) - 1;
        }
    }

    private final byte[] source;
    private final int end;
    private final byte[] target;
    private final int size;
    private final byte[][] origins;
    private int read;
    private int written;

    private SnappyDecoder(byte[] source, int offset, int length, byte[] target, int size) {
        this.source = source;
        this.read = offset;
        this.end = offset + length;
        this.target = target;
        this.size = size;
        this.origins = new byte[][] {target, source};
    }

    /** Fills at most {@code size} bytes. Returns their number, or -1 if the data states another size. */
    static int decompress(byte[] source, int offset, int length, byte[] target, int size) {
        SnappyDecoder decoder = new SnappyDecoder(source, offset, length, target, size);
        if (decoder.statedSize() != size) {
            return -1;
        }
        while (decoder.read < decoder.end) {
            decoder.anyElement();
            decoder.shortElements();
        }
        return decoder.written;
    }

    private long statedSize() {
        long stated = 0;
        for (int shift = 0, next = 0x80; next >= 0x80; shift += 7) {
            check(shift < Integer.SIZE);
            next = (int) number(1);
            stated |= (next & 0x7FL) << shift;
        }
        return stated;
    }

    /** Decodes short elements until another one comes, or an end is near. A branch on the kind would often be mispredicted. */
    private void shortElements() {
        byte[] input = source;
        byte[] output = target;
        byte[][] arrays = origins;
        int in = read;
        int out = written;
        for (int lastIn = end - SHORT - 1, lastOut = size - SHORT; in <= lastIn && out <= lastOut; ) {
            int tag = input[in] & 0xFF;
            int kind = tag & 3;
            int ifLiteral = (kind - 1) >> 31;
            int length = SHORT_LENGTHS[tag];
            int distance = ((int) ByteWords.get(input, in + 1) & DISTANCE_MASKS[tag]) | DISTANCES_IN_TAG[tag];
            int from = ((in + 1) & ifLiteral) | ((out - distance) & ~ifLiteral);
            if (((distance - length) | from) < 0) {
                break;
            }
            byte[] origin = arrays[ifLiteral & 1];
            long first = ByteWords.get(origin, from);
            long second = ByteWords.get(origin, from + 8);
            long third = ByteWords.get(origin, from + 16);
            long fourth = ByteWords.get(origin, from + 24);
            ByteWords.put(output, out, first);
            ByteWords.put(output, out + 8, second);
            ByteWords.put(output, out + 16, third);
            ByteWords.put(output, out + 24, fourth);
            out += length;
            // The next tag's place does not wait for a table.
            in += 1 + kind + ((1 + (tag >> 2)) & ifLiteral);
        }
        read = in;
        written = out;
    }

    private void anyElement() {
        int tag = (int) number(1);
        int length = 1 + (tag >> 2);
        switch (tag & 3) {
            case LITERAL -> literal(length <= MAX_LENGTH_IN_TAG ? length : 1 + number(length - MAX_LENGTH_IN_TAG));
            case NEAR_COPY -> copy(SHORT_LENGTHS[tag], DISTANCES_IN_TAG[tag] | number(1));
            case FAR_COPY -> copy(length, number(4));
            default -> copy(length, number(2));
        }
    }

    private void literal(long length) {
        check(length <= end - read && length <= size - written);
        System.arraycopy(source, read, target, written, (int) length);
        read += (int) length;
        written += (int) length;
    }

    private void copy(int length, long distance) {
        check(distance > 0 && distance <= written && length <= size - written);
        int from = written - (int) distance;
        // A copy that is longer than its distance repeats its own output.
        for (int stop = written + length; written < stop; ) {
            int step = Math.min(stop - written, written - from);
            System.arraycopy(target, from, target, written, step);
            written += step;
        }
    }

    private long number(int bytes) {
        check(bytes <= end - read);
        long number = 0;
        for (int i = 0; i < bytes; i++) {
            number |= (source[read++] & 0xFFL) << (i * Byte.SIZE);
        }
        return number;
    }

    private static void check(boolean holds) {
        ParquetFormatException.unless(holds, "a page is not valid Snappy");
    }
}

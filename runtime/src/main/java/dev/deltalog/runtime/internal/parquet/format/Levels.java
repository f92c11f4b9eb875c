package dev.deltalog.runtime.internal.parquet.format;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.Arrays;
import org.apache.parquet.bytes.ByteBufferInputStream;
import org.apache.parquet.bytes.BytesUtils;
import org.apache.parquet.column.values.bitpacking.ByteBitPackingValuesReader;
import org.apache.parquet.column.values.bitpacking.Packer;

/**
 * The repetition or definition levels of one page. Most pages of a checkpoint are a single run, as most columns are
 * always or never set. Those cost nothing per row here, which parquet-java's value-at-a-time decoder cannot offer.
 */
final class Levels {
    private static final int MIXED = -1;
    private static final int GROUP = 8;

    private final int max;
    private final int width;
    private short[] levels = new short[0];
    private int uniform;

    Levels(int max) {
        this.max = max;
        this.width = BytesUtils.getWidthFromMaxInt(max);
    }

    int get(int entry) {
        return uniform == MIXED ? levels[entry] : uniform;
    }

    boolean areAll(int level) {
        return uniform == level;
    }

    boolean isUniform() {
        return uniform != MIXED;
    }

    int count(int level, int from, int to) {
        if (uniform != MIXED) {
            return uniform == level ? to - from : 0;
        }
        int count = 0;
        for (int i = from; i < to; i++) {
            count += levels[i] == level ? 1 : 0;
        }
        return count;
    }

    /** Whether the page stores these levels at all. */
    boolean areStored() {
        return max > 0;
    }

    /** Decodes the hybrid of runs and bit-packed groups, which is all of {@code data}. */
    void decodeRuns(ByteBuffer data, int count) {
        uniform = 0;
        int filled = 0;
        while (filled < count && areStored()) {
            int header = varint(data);
            int length = header >>> 1;
            if ((header & 1) == 1) {
                filled = unpack(data, length, filled, count);
                continue;
            }
            int level = checked(width <= Byte.SIZE ? data.get() & 0xFF : data.getShort() & 0xFFFF);
            if (filled == 0 && length >= count) {
                uniform = level;
                return;
            }
            int end = (int) Math.min(count, (long) filled + length);
            Arrays.fill(mixed(count), filled, end, (short) level);
            filled = end;
        }
    }

    private int unpack(ByteBuffer data, int groups, int from, int count) {
        short[] target = mixed(count);
        int next = Math.addExact(data.position(), Math.multiplyExact(groups, width));
        int end = (int) Math.min(count, from + (long) groups * GROUP);
        int bits = 0;
        int held = 0;
        for (int i = from; i < end; i++) {
            for (; held < width; held += Byte.SIZE) {
                bits |= (data.get() & 0xFF) << held;
            }
            target[i] = (short) checked(bits & ((1 << width) - 1));
            bits >>>= width;
            held -= width;
        }
        // Some writers leave out the padding of the last group.
        data.position(Math.min(next, data.limit()));
        return end;
    }

    /** Decodes the deprecated plain bit packing from the start of {@code page}, and moves past it. */
    void decodePacked(ByteBuffer page, int count) throws IOException {
        ByteBufferInputStream in = ByteBufferInputStream.wrap(page.slice());
        ByteBitPackingValuesReader reader = new ByteBitPackingValuesReader(max, Packer.BIG_ENDIAN);
        reader.initFromPage(count, in);
        short[] target = mixed(count);
        for (int i = 0; i < count; i++) {
            target[i] = (short) checked(reader.readInteger());
        }
        page.position(page.position() + (int) in.position());
    }

    private short[] mixed(int count) {
        uniform = MIXED;
        if (levels.length < count) {
            levels = new short[count];
        }
        return levels;
    }

    private int checked(int level) {
        Damage.unless(level <= max, "a level is deeper than the schema");
        return level;
    }

    private static int varint(ByteBuffer data) {
        int value = 0;
        for (int shift = 0; ; shift += 7) {
            Damage.unless(data.hasRemaining() && shift < Integer.SIZE, "a page has fewer levels than values");
            byte next = data.get();
            value |= (next & 0x7F) << shift;
            if (next >= 0) {
                return value;
            }
        }
    }
}

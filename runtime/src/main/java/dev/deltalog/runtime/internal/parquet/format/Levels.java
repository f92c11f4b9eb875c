package dev.deltalog.runtime.internal.parquet.format;

import java.io.IOException;
import java.nio.ByteBuffer;
import org.apache.parquet.bytes.ByteBufferInputStream;
import org.apache.parquet.bytes.BytesUtils;
import org.apache.parquet.column.values.bitpacking.ByteBitPackingValuesReader;
import org.apache.parquet.column.values.bitpacking.Packer;

/**
 * The repetition or definition levels of one page. Most pages of a checkpoint are a single run, as most columns are
 * always or never set. Such a page is kept as one level instead of an array.
 */
final class Levels {
    private static final int MIXED = -1;

    private final int max;
    private final int width;
    private short[] levels = new short[0];
    private int size;
    private int uniform;
    private int runEnd;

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

    /** The first entry after this one that has another level. The levels must be mixed, and be asked about in order. */
    int endOfRun(int entry) {
        if (runEnd <= entry) {
            int end = entry + 1;
            while (end < size && levels[end] == levels[entry]) {
                end++;
            }
            runEnd = end;
        }
        return runEnd;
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

    /** Decodes levels in the RLE/bit-packing hybrid encoding. They fill all of {@code data}. */
    void decodeRuns(ByteBuffer data, int count) {
        uniform = 0;
        if (count == 0 || !areStored()) {
            return;
        }
        RleDecoder runs = new RleDecoder(data, width);
        if (runs.repeatsFor(count)) {
            uniform = checked(runs.next());
            return;
        }
        checked(runs.read(mixed(count), count));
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
        size = count;
        runEnd = 0;
        if (levels.length < count) {
            levels = new short[count];
        }
        return levels;
    }

    private int checked(int level) {
        ParquetFormatException.unless(level >= 0 && level <= max, "a level is deeper than the schema");
        return level;
    }
}

package dev.deltalog.runtime.internal.parquet.format;

import dev.deltalog.model.internal.ByteWords;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.zip.CRC32;
import org.apache.parquet.format.DataPageHeader;
import org.apache.parquet.format.Encoding;
import org.apache.parquet.format.PageHeader;
import org.apache.parquet.format.PageType;
import org.apache.parquet.format.Type;
import org.apache.parquet.format.Util;

/** Turns one column's entries into the compressed pages of a chunk, in plain encoding and with checksums. */
final class ColumnEncoder {
    /** A reader of a few rows has to decompress the whole of their pages. */
    private static final int PAGE_BYTES = 128 << 10;

    private final Field leaf;
    private final Type type;
    private final int maxDefinition;
    /** The bytes of a number, or zero for other types. */
    private final int numberWidth;

    private final Codec codec;
    private final ByteSink scratch;
    private final LevelEncoder repetitions;
    private final LevelEncoder definitions;
    private final ByteSink values = new ByteSink();
    private final ChunkStatistics statistics = new ChunkStatistics();
    private final List<EncodedRowGroup.Page> pages = new ArrayList<>();

    /** The two levels of the latest entries, as a row holds them. They seldom change, so such entries are only counted. */
    private int levels;

    private int repeats;
    private int rows;
    private int pageFirstRow;
    private int pageEntries;
    private int pageBits;
    private long entries;
    private long plainBytes;

    /** {@code scratch} is shared with the other columns. */
    ColumnEncoder(Field leaf, Codec codec, ByteSink scratch) {
        this.leaf = leaf;
        this.type = leaf.element().getType();
        this.maxDefinition = leaf.definition();
        this.numberWidth = switch (type) {
            case INT32, FLOAT -> Integer.BYTES;
            case INT64, DOUBLE -> Long.BYTES;
            default -> 0;
        };
        this.codec = codec;
        this.scratch = scratch;
        this.repetitions = new LevelEncoder(leaf.repetition());
        this.definitions = new LevelEncoder(maxDefinition);
    }

    /** Takes the entry at a position in a {@link RowBuffer}'s row, and gives the position after it. */
    int add(int rowNumber, byte[] row, int at) throws IOException {
        int next = (int) ByteWords.get(row, at) & 0xFFFF;
        if (next >> Byte.SIZE == 0) {
            if (values.size() >= PAGE_BYTES) {
                endPage();
            }
            addNullRowsBefore(rowNumber);
            rows++;
        }
        addLevels(next, 1);
        int valueStart = at + Short.BYTES;
        if ((next & 0xFF) < maxDefinition) {
            return valueStart;
        }
        long word = ByteWords.get(row, valueStart);
        if (numberWidth > 0) {
            values.put(word, numberWidth);
            statistics.add(numberWidth == Long.BYTES ? word : (int) word);
            return valueStart + numberWidth;
        }
        return valueStart + (type == Type.BOOLEAN ? addBit((byte) word) : addBytes(row, valueStart, (int) word));
    }

    EncodedRowGroup.Chunk finish(int rowCount) throws IOException {
        addNullRowsBefore(rowCount);
        endPage();
        return new EncodedRowGroup.Chunk(leaf, pages, entries, plainBytes, statistics.build(type));
    }

    private int addBytes(byte[] row, int at, int length) {
        int start = at + Integer.BYTES;
        // Only a value of varying length keeps the length before it.
        int from = type == Type.BYTE_ARRAY ? at : start;
        values.put(row, from, start + length - from);
        statistics.add(row, start, start + length);
        return Integer.BYTES + length;
    }

    private int addBit(byte bit) {
        int shift = pageBits++ % Byte.SIZE;
        if (shift == 0) {
            values.put(0, 1);
        }
        values.array()[values.size() - 1] |= (byte) (bit << shift);
        statistics.add(bit);
        return 1;
    }

    private void addNullRowsBefore(int rowNumber) {
        if (rowNumber > rows) {
            addLevels(0, rowNumber - rows);
            rows = rowNumber;
        }
    }

    private void addLevels(int next, int times) {
        if (next != levels) {
            endRepeats();
            levels = next;
        }
        repeats += times;
    }

    private void endRepeats() {
        if (repeats > 0) {
            int definition = levels & 0xFF;
            repetitions.add(levels >> Byte.SIZE, repeats);
            definitions.add(definition, repeats);
            statistics.addNulls(definition < maxDefinition ? repeats : 0);
            pageEntries += repeats;
            repeats = 0;
        }
    }

    private void endPage() throws IOException {
        endRepeats();
        scratch.clear();
        repetitions.moveTo(scratch);
        definitions.moveTo(scratch);
        scratch.put(values);
        // The values are copied, so their buffer is free.
        byte[] body = codec.compress(scratch.array(), scratch.size(), values);
        CRC32 crc = new CRC32();
        crc.update(body);
        ByteArrayOutputStream header = new ByteArrayOutputStream();
        Util.writePageHeader(
                new PageHeader(PageType.DATA_PAGE, scratch.size(), body.length)
                        .setCrc((int) crc.getValue())
                        .setData_page_header(
                                new DataPageHeader(pageEntries, Encoding.PLAIN, Encoding.RLE, Encoding.RLE)),
                header);
        pages.add(new EncodedRowGroup.Page(pageFirstRow, header.toByteArray(), body));
        entries += pageEntries;
        plainBytes += header.size() + scratch.size();
        values.clear();
        pageFirstRow = rows;
        pageEntries = pageBits = 0;
    }
}

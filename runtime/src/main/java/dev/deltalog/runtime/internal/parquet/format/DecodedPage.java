package dev.deltalog.runtime.internal.parquet.format;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import org.apache.parquet.format.DataPageHeader;
import org.apache.parquet.format.DataPageHeaderV2;
import org.apache.parquet.format.Encoding;
import org.apache.parquet.format.PageHeader;

/** A column's current data page, of either version, with its levels decoded. Each load reuses the buffers. */
final class DecodedPage {
    final Levels repetitions;
    final Levels definitions;
    private final Codec codec;
    private final Zstd zstd;
    private byte[] plain = new byte[0];

    int entries;
    Encoding encoding = Encoding.PLAIN;
    ByteBuffer values = ByteBuffer.wrap(plain);

    /** The rows from {@code firstRow} up to {@code endRow} start in this page. Its first entries may end an earlier row. */
    long firstRow;

    long endRow;

    DecodedPage(Field leaf, Codec codec, Zstd zstd) {
        this.repetitions = new Levels(leaf.repetition());
        this.definitions = new Levels(leaf.definition());
        this.codec = codec;
        this.zstd = zstd;
    }

    void load(PageHeader header, ByteBuffer body, long startsAtRow) throws IOException {
        if (header.isSetData_page_header()) {
            loadV1(header.getData_page_header(), decompress(body, header.getUncompressed_page_size()));
        } else {
            loadV2(header.getData_page_header_v2(), body, header.getUncompressed_page_size());
        }
        firstRow = startsAtRow;
        endRow = startsAtRow + repetitions.count(0, 0, entries);
    }

    private void loadV1(DataPageHeader header, ByteBuffer page) throws IOException {
        entries = header.getNum_values();
        encoding = header.getEncoding();
        decodeV1(repetitions, header.getRepetition_level_encoding(), page);
        decodeV1(definitions, header.getDefinition_level_encoding(), page);
        values = page;
    }

    private void decodeV1(Levels levels, Encoding levelEncoding, ByteBuffer page) throws IOException {
        if (!levels.areStored()) {
            return;
        }
        if (levelEncoding == Encoding.BIT_PACKED) {
            levels.decodePacked(page, entries);
        } else {
            ParquetFormatException.unless(levelEncoding == Encoding.RLE, "levels have an unknown encoding");
            levels.decodeRuns(split(page, page.order(ByteOrder.LITTLE_ENDIAN).getInt()), entries);
        }
    }

    private void loadV2(DataPageHeaderV2 header, ByteBuffer body, int plainSize) throws IOException {
        entries = header.getNum_values();
        encoding = header.getEncoding();
        int start = body.position();
        repetitions.decodeRuns(split(body, header.getRepetition_levels_byte_length()), entries);
        definitions.decodeRuns(split(body, header.getDefinition_levels_byte_length()), entries);
        values = header.isIs_compressed() ? decompress(body, plainSize - (body.position() - start)) : body;
    }

    private static ByteBuffer split(ByteBuffer page, int length) {
        ParquetFormatException.unless(
                length >= 0 && length <= page.remaining(), "levels run past the end of their page");
        ByteBuffer head = page.slice(page.position(), length);
        page.position(page.position() + length);
        return head;
    }

    private ByteBuffer decompress(ByteBuffer body, int size) throws IOException {
        if (codec.isNone() || (size == 0 && !body.hasRemaining())) {
            ParquetFormatException.unless(body.remaining() == size, "a page does not have its stated size");
            return body;
        }
        ParquetFormatException.unless(size >= 0, "levels run past the end of their page");
        if (plain.length < size) {
            plain = new byte[Buffers.withHeadroom(size, 0)];
        }
        codec.decompress(body, plain, size, zstd);
        return ByteBuffer.wrap(plain, 0, size);
    }
}

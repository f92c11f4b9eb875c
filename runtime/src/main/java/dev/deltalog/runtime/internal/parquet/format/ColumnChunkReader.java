package dev.deltalog.runtime.internal.parquet.format;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.zip.CRC32;
import org.apache.parquet.format.PageHeader;
import org.apache.parquet.format.PageLocation;
import org.apache.parquet.format.PageType;
import org.apache.parquet.format.Util;
import org.jspecify.annotations.Nullable;

/** Finds and checks the pages of one column chunk. It uses the page index if there is one, or else reads each header. */
final class ColumnChunkReader {
    /**
     * A page that claims to be larger than its whole column chunk is refused, so that a damaged size cannot exhaust the
     * heap. Pages up to this size are exempt, because allocating them is harmless.
     */
    private static final int ALWAYS_ALLOWED_PAGE_BYTES = 4 << 20;

    private final Field leaf;
    private final RowGroup group;
    private final RowGroup.Chunk chunk;
    private final @Nullable List<PageLocation> index;
    private final RangeReader data;
    private @Nullable RangeReader unreadDictionary;
    private @Nullable PlainDictionary dictionary;
    private int indexed;
    private long nextRow;
    private long entriesLeft;

    ColumnChunkReader(
            Field leaf,
            RowGroup group,
            @Nullable List<PageLocation> index,
            ReadPlanner planner,
            long fromRow,
            long toRow) {
        this.leaf = leaf;
        this.group = group;
        this.chunk = group.chunk(leaf);
        this.index = index;
        this.nextRow = group.firstRow();
        this.entriesLeft = chunk.entries();
        if (index == null) {
            data = planner.open(chunk.start(), chunk.end());
            return;
        }
        indexed = find(index, 0, fromRow);
        PageLocation last = index.get(find(index, indexed, toRow - 1));
        data = planner.open(index.get(indexed).getOffset(), last.getOffset() + last.getCompressed_page_size());
        if (index.get(0).getOffset() > chunk.start()) {
            unreadDictionary = planner.open(chunk.start(), index.get(0).getOffset());
        }
    }

    /** Loads the page in which the row starts. */
    void loadRow(long row, DecodedPage page) throws IOException {
        if (index != null) {
            loadIndexed(index, row, page);
            return;
        }
        do {
            PageHeader header = nextDataHeader();
            if (leaf.repetition() == 0 && nextRow + entries(header) <= row) {
                data.seek(data.position() + header.getCompressed_page_size());
                nextRow += entries(header);
            } else {
                load(header, page);
            }
        } while (nextRow <= row);
    }

    /** Loads the next page, if the current row could go on there. Files with a page index never split a row. */
    boolean loadContinuation(DecodedPage page) throws IOException {
        if (index != null || entriesLeft == 0) {
            return false;
        }
        load(nextDataHeader(), page);
        return true;
    }

    PlainDictionary dictionary() throws IOException {
        if (unreadDictionary != null) {
            readDictionary(header(unreadDictionary), unreadDictionary);
            unreadDictionary = null;
        }
        if (dictionary == null) {
            throw new ParquetFormatException("a page refers to a dictionary that is missing");
        }
        return dictionary;
    }

    private void loadIndexed(List<PageLocation> pages, long row, DecodedPage page) throws IOException {
        indexed = find(pages, indexed, row);
        data.seek(pages.get(indexed).getOffset());
        PageHeader header = header(data);
        ParquetFormatException.unless(entries(header) <= chunk.entries(), "a page has more values than its column");
        page.load(header, body(header, data), firstRow(pages, indexed));
        ParquetFormatException.unless(
                page.endRow == firstRow(pages, indexed + 1), "a page does not match the page index");
    }

    private int find(List<PageLocation> pages, int from, long row) {
        int found = from;
        while (found + 1 < pages.size() && firstRow(pages, found + 1) <= row) {
            found++;
        }
        return found;
    }

    private long firstRow(List<PageLocation> pages, int page) {
        return page == pages.size()
                ? group.endRow()
                : group.firstRow() + pages.get(page).getFirst_row_index();
    }

    private void load(PageHeader header, DecodedPage page) throws IOException {
        page.load(header, body(header, data), nextRow);
        nextRow = page.endRow;
        ParquetFormatException.unless(
                entriesLeft == 0 ? nextRow == group.endRow() : nextRow <= group.endRow(),
                "the pages do not add up to the rows of the row group");
    }

    private PageHeader nextDataHeader() throws IOException {
        while (true) {
            ParquetFormatException.unless(entriesLeft > 0, "the column ends before its row group does");
            PageHeader header = header(data);
            if (header.getType() == PageType.DICTIONARY_PAGE) {
                readDictionary(header, data);
            } else if (header.getType() == PageType.INDEX_PAGE) {
                data.seek(data.position() + header.getCompressed_page_size());
            } else {
                entriesLeft -= entries(header);
                ParquetFormatException.unless(entriesLeft >= 0, "a page has more values than its column");
                return header;
            }
        }
    }

    private static int entries(PageHeader header) {
        ParquetFormatException.unless(
                header.isSetData_page_header() || header.isSetData_page_header_v2(), "a data page is missing");
        int entries = header.isSetData_page_header()
                ? header.getData_page_header().getNum_values()
                : header.getData_page_header_v2().getNum_values();
        ParquetFormatException.unless(entries >= 0, "a page has a negative size");
        return entries;
    }

    private PageHeader header(RangeReader range) throws IOException {
        PageHeader header = Util.readPageHeader(range);
        int size = header.getUncompressed_page_size();
        ParquetFormatException.unless(
                size >= 0 && size <= Math.max(chunk.plainSize(), ALWAYS_ALLOWED_PAGE_BYTES),
                "a page is larger than its column");
        return header;
    }

    private static ByteBuffer body(PageHeader header, RangeReader range) {
        ByteBuffer body = range.take(header.getCompressed_page_size());
        if (header.isSetCrc()) {
            CRC32 crc = new CRC32();
            crc.update(body.duplicate());
            ParquetFormatException.unless(
                    (int) crc.getValue() == header.getCrc(), "a page does not match its checksum");
        }
        return body;
    }

    private void readDictionary(PageHeader header, RangeReader range) throws IOException {
        ParquetFormatException.unless(header.isSetDictionary_page_header(), "the dictionary page is missing");
        ByteBuffer body = body(header, range);
        byte[] plain = new byte[header.getUncompressed_page_size()];
        if (chunk.codec().isNone()) {
            body.get(plain);
        } else if (body.hasRemaining()) {
            chunk.codec().decompress(body, plain, plain.length, new Zstd());
        }
        int size = header.getDictionary_page_header().getNum_values();
        ParquetFormatException.unless(size >= 0 && size <= plain.length, "the dictionary has more values than bytes");
        dictionary = new PlainDictionary(leaf.element(), plain, size);
    }
}

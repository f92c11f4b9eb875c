package dev.deltalog.runtime.internal.parquet.format;

import dev.deltalog.model.internal.Utf8Decoder;
import java.io.IOException;
import java.util.Objects;
import org.apache.parquet.bytes.ByteBufferInputStream;
import org.apache.parquet.column.ValuesType;
import org.apache.parquet.column.values.ValuesReader;
import org.apache.parquet.format.Encoding;
import org.apache.parquet.io.api.Binary;
import org.jspecify.annotations.Nullable;

/**
 * Moves forward through one leaf column of one row group. The column is a sequence of entries, each with a repetition
 * level, a definition level and, if the definition level is the leaf's own, a value. A value can be read only once.
 * Values that are not asked for are skipped, and so are whole pages where the file allows it.
 *
 * <p>Damaged data can make a decoder throw almost anything. Callers pass it to {@link ParquetFile#failure}.
 */
public final class ColumnCursor {
    /** What {@link #nextInRow} returns after a row's last entry. */
    public static final int END_OF_ROW = -1;

    private final Field leaf;
    private final ColumnChunkReader pages;
    private final DecodedPage page;
    private final Utf8Decoder utf8 = new Utf8Decoder();
    private long row;
    private int entry;
    private @Nullable ValuesReader values;
    private int valuesAt;

    ColumnCursor(Field leaf, ColumnChunkReader pages, DecodedPage page) {
        this.leaf = leaf;
        this.pages = pages;
        this.page = page;
    }

    /** Moves to the first entry of a row, counted from the start of the file, and returns its definition level. */
    public int moveTo(long target) throws IOException {
        loadPageOf(target);
        return moveInPage(target);
    }

    /** Loads the page in which a row starts, and gives the first row that starts after that page. */
    public long loadPageOf(long target) throws IOException {
        if (target >= page.endRow) {
            pages.loadRow(target, page);
            startPage();
        }
        return page.endRow;
    }

    /** As {@link #moveTo}, for a row of the loaded page. A loop that never loads a page is far less work for the JIT. */
    public int moveInPage(long target) {
        if (page.repetitions.areAll(0)) {
            entry += (int) (target - row);
            row = target;
        }
        while (row < target) {
            row += page.repetitions.get(++entry) == 0 ? 1 : 0;
        }
        return page.definitions.get(entry);
    }

    /** The first row from which on a row may have several entries, or lie beyond the loaded page. */
    public long singleEntriesUntil() {
        if (leaf.repetition() == 0) {
            return page.endRow;
        }
        // The page's last row may go on in the next page.
        return page.repetitions.areAll(0) ? page.endRow - 1 : page.firstRow;
    }

    /** Prepares the loaded page for the methods that read a value. */
    public void openValues() throws IOException {
        if (values == null && page.definitions.count(leaf.definition(), 0, page.entries) > 0) {
            values = newValuesReader();
        }
    }

    /** All rows from the current one up to the returned one, exclusive, start with the same definition level. */
    public long sameLevelUntil() {
        if (page.definitions.isUniform()) {
            return page.endRow;
        }
        return row + (page.repetitions.areAll(0) ? page.definitions.endOfRun(entry) - entry : 1);
    }

    /** Moves to the next entry of the current row and returns its definition level, or {@link #END_OF_ROW}. */
    public int nextInRow() throws IOException {
        while (entry + 1 == page.entries) {
            if (leaf.repetition() == 0 || !pages.loadContinuation(page)) {
                return END_OF_ROW;
            }
            startPage();
        }
        return page.repetitions.get(entry + 1) == 0 ? END_OF_ROW : page.definitions.get(++entry);
    }

    /** The current entry's repetition level. */
    public int repetition() {
        return page.repetitions.get(entry);
    }

    public boolean readBoolean() {
        return value().readBoolean();
    }

    public int readInt() {
        return value().readInteger();
    }

    public long readLong() {
        return value().readLong();
    }

    public float readFloat() {
        return value().readFloat();
    }

    public double readDouble() {
        return value().readDouble();
    }

    public byte[] readBytes() {
        return value().readBytes().getBytes();
    }

    /** Each dictionary entry is decoded once, so equal values usually share one object. */
    public String readString() {
        return nextString(value());
    }

    /** Reads the values of so many rows from the current one on. Each must be in the loaded page, and have exactly one. */
    public void readStrings(@Nullable Object[] into, int place, int count) {
        ValuesReader reader = values(count);
        for (int i = place; i < place + count; i++) {
            into[i] = nextString(reader);
        }
    }

    /** As {@link #readStrings}. */
    public void readLongs(@Nullable Object[] into, int place, int count) {
        ValuesReader reader = values(count);
        for (int i = place; i < place + count; i++) {
            into[i] = reader.readLong();
        }
    }

    private String nextString(ValuesReader reader) {
        if (reader instanceof PlainReader plain) {
            return plain.readString(utf8);
        }
        if (reader instanceof DictionaryReader encoded) {
            return encoded.readString(utf8);
        }
        Binary bytes = reader.readBytes();
        return PlainReader.text(utf8, bytes.getBytesUnsafe(), 0, bytes.length());
    }

    private void startPage() {
        row = page.firstRow - 1;
        entry = -1;
        values = null;
        valuesAt = 0;
    }

    /** Moves to the last of the rows, whose values the caller then takes from the reader. */
    private ValuesReader values(int rows) {
        ValuesReader reader = value();
        moveInPage(row + rows - 1);
        valuesAt = entry + 1;
        return reader;
    }

    private ValuesReader value() {
        ValuesReader reader = Objects.requireNonNull(values);
        if (valuesAt != entry) {
            reader.skip(page.definitions.count(leaf.definition(), valuesAt, entry));
        }
        valuesAt = entry + 1;
        return reader;
    }

    private ValuesReader newValuesReader() throws IOException {
        if (page.encoding == Encoding.PLAIN && PlainReader.reads(leaf.element().getType())) {
            return new PlainReader(page.values, leaf.element().getType());
        }
        if (page.encoding == Encoding.RLE_DICTIONARY || page.encoding == Encoding.PLAIN_DICTIONARY) {
            return new DictionaryReader(pages.dictionary(), page.values);
        }
        try {
            ValuesReader reader = org.apache.parquet.column.Encoding.valueOf(page.encoding.name())
                    .getValuesReader(leaf.descriptor(), ValuesType.VALUES);
            reader.initFromPage(page.entries, ByteBufferInputStream.wrap(page.values.slice()));
            return reader;
        } catch (ExceptionInInitializerError | NoClassDefFoundError e) {
            throw BitPackers.missing(e);
        }
    }
}

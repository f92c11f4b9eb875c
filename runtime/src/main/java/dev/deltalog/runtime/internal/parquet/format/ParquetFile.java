package dev.deltalog.runtime.internal.parquet.format;

import dev.deltalog.model.DeltaLogException;
import dev.deltalog.runtime.CorruptLogException;
import dev.deltalog.runtime.internal.io.Storage;
import dev.deltalog.runtime.internal.io.StoredFile;
import dev.deltalog.runtime.internal.io.concurrent.OperationContext;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.lang.ref.SoftReference;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.List;
import java.util.Optional;
import org.apache.parquet.format.FileMetaData;
import org.apache.parquet.format.KeyValue;
import org.apache.parquet.format.Util;
import org.jspecify.annotations.Nullable;

/** A Parquet file whose footer has been read and checked. It is thread-safe, and does not keep the file open. */
public final class ParquetFile {
    private static final int MAGIC = 0x31524150; // "PAR1"
    private static final int ENCRYPTED_MAGIC = 0x45524150; // "PARE"
    private static final int TRAILER = 2 * Integer.BYTES;

    /** The first read takes this many bytes from the end. They hold the footer and page index of most files. */
    private static final int TAIL = 256 << 10;

    private final Storage storage;
    private final StoredFile stored;

    /** The bytes of the first read. They are held softly, because a checkpoint may have thousands of parts. */
    private final SoftReference<FileBytes> tail;

    private final Field schema;
    private final List<RowGroup> rowGroups;
    private final @Nullable List<KeyValue> notes;
    private final boolean legacyCalendar;
    private final boolean confirmed;

    /** @param confirmed whether a {@link FooterChecksum} confirms it */
    record DecodedFooter(FileMetaData content, boolean confirmed) {}

    public static ParquetFile open(Storage storage, StoredFile stored) {
        try (FileHandle handle = new FileHandle(storage, stored)) {
            return new ParquetFile(storage, stored, handle);
        } catch (IOException | RuntimeException e) {
            throw failure(stored + ", footer", e);
        }
    }

    private ParquetFile(Storage storage, StoredFile stored, FileHandle handle) throws IOException {
        this.storage = storage;
        this.stored = stored;
        FileBytes end = readTail(handle, stored.size(), TAIL);
        this.tail = new SoftReference<>(end);
        DecodedFooter decoded = readFooter(end, handle, stored.size());
        FileMetaData footer = decoded.content();
        this.confirmed = decoded.confirmed();
        this.schema = Field.root(footer.getSchema());
        this.rowGroups = RowGroup.allOf(footer, schema, stored.size());
        this.notes = footer.getKey_value_metadata();
        this.legacyCalendar = LegacyCalendar.isUsedBy(footer);
    }

    static FileBytes readTail(FileHandle handle, long size, int length) {
        ParquetFormatException.unless(size >= Integer.BYTES + TRAILER, "the file is too short to be Parquet");
        return handle.read(Math.max(0, size - length), size);
    }

    static DecodedFooter readFooter(FileBytes last, FileHandle handle, long size) throws IOException {
        ByteBuffer end = ByteBuffer.wrap(last.bytes()).order(ByteOrder.LITTLE_ENDIAN);
        int magic = end.getInt(end.limit() - Integer.BYTES);
        ParquetFormatException.unless(magic != ENCRYPTED_MAGIC, "encrypted Parquet is not supported");
        ParquetFormatException.unless(
                magic == MAGIC, "the file does not end with PAR1, so it is cut short or is not Parquet");
        int length = end.getInt(end.limit() - TRAILER);
        long start = size - TRAILER - length;
        ParquetFormatException.unless(
                length > 0 && start >= Integer.BYTES, "the stated length of the footer does not fit the file");
        FileBytes block = last.holds(start, start + length) ? last : handle.read(start, start + length);
        int from = block.offsetOf(start);
        FileMetaData footer = Util.readFileMetaData(new ByteArrayInputStream(block.bytes(), from, length));
        return new DecodedFooter(footer, FooterChecksum.confirms(footer, block.bytes(), from, from + length));
    }

    public OperationContext context() {
        return storage.context();
    }

    public Field schema() {
        return schema;
    }

    public List<RowGroup> rowGroups() {
        return rowGroups;
    }

    public long rowCount() {
        return rowGroups.isEmpty() ? 0 : rowGroups.get(rowGroups.size() - 1).endRow();
    }

    /** Whether a checksum confirms the footer. If none does, no row may be skipped on the word of one value in it. */
    public boolean hasConfirmedFooter() {
        return confirmed;
    }

    /** The value that the writer left in the footer under a key of its own, if the footer is confirmed. */
    public Optional<String> note(String key) {
        return confirmed ? Footer.find(notes, key) : Optional.empty();
    }

    /** Whether Spark says that it shifted early dates and times to the Julian calendar. */
    public boolean usesLegacyCalendar() {
        return legacyCalendar;
    }

    /** A handle that opens the file only if it needs bytes that were not read with the footer. */
    public FileHandle newHandle() {
        return new FileHandle(storage, stored);
    }

    FileBytes tail() {
        FileBytes kept = tail.get();
        return kept == null ? new FileBytes(0, new byte[0]) : kept;
    }

    public CorruptLogException corrupt(String column, String problem) {
        return new CorruptLogException(stored + ", column " + column + ": " + problem);
    }

    /** Adds the file and the column to what a decoder threw. A {@code DeltaLogException} has its place already. */
    public DeltaLogException failure(Field column, Exception cause) {
        return failure(stored + ", column " + column, cause);
    }

    @Override
    public String toString() {
        return stored.toString();
    }

    private static DeltaLogException failure(String place, Exception cause) {
        if (cause instanceof DeltaLogException named) {
            return named;
        }
        return cause instanceof ParquetFormatException
                ? new CorruptLogException(place + ": " + cause.getMessage())
                : new CorruptLogException(place + ": cannot be decoded: " + cause, cause);
    }
}

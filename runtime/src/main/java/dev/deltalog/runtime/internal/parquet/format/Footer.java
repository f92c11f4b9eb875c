package dev.deltalog.runtime.internal.parquet.format;

import dev.deltalog.model.DeltaLogException;
import dev.deltalog.runtime.internal.io.IoFailures;
import dev.deltalog.runtime.internal.io.Storage;
import dev.deltalog.runtime.internal.io.StoredFile;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.parquet.format.ColumnMetaData;
import org.apache.parquet.format.FileMetaData;
import org.apache.parquet.format.KeyValue;
import org.jspecify.annotations.Nullable;

/** The whole footer of a data file, whose rows are never read. A {@link ParquetFile} keeps only what reading rows needs. */
public record Footer(StoredFile file, Field schema, FileMetaData content) {
    /** The first read takes this many bytes from the end. A second read is cheap on a disk, and not on an object store. */
    private static final int LOCAL_TAIL = 8 << 10;

    private static final int REMOTE_TAIL = 64 << 10;

    /** Fails with the file's name if it is not a whole Parquet file. */
    public static Footer read(Storage storage, StoredFile file) {
        try (FileHandle handle = new FileHandle(storage, file)) {
            FileBytes end = ParquetFile.readTail(handle, file.size(), storage.isRemote() ? REMOTE_TAIL : LOCAL_TAIL);
            FileMetaData content =
                    ParquetFile.readFooter(end, handle, file.size()).content();
            Footer footer = new Footer(file, Field.root(content.getSchema()), content);
            footer.check();
            return footer;
        } catch (ParquetFormatException e) {
            throw new DeltaLogException(file + ": " + e.getMessage(), e);
        } catch (DeltaLogException e) {
            // The handle's messages speak of the log, of which a data file is no part.
            throw e.getCause() instanceof IOException cause ? IoFailures.cannot("read " + file, cause) : e;
        } catch (IOException | RuntimeException e) {
            throw new DeltaLogException(file + ": its Parquet footer cannot be decoded: " + e, e);
        }
    }

    private void check() {
        for (var group : content.getRow_groups()) {
            ParquetFormatException.unless(
                    group.getNum_rows() >= 0
                            && group.getColumnsSize() == schema.leaves().size(),
                    "a row group does not match the schema");
            for (Field leaf : schema.leaves()) {
                ColumnMetaData chunk = chunk(group, leaf);
                ParquetFormatException.unless(
                        chunk != null && !group.getColumns().get(leaf.column()).isSetFile_path(),
                        "encrypted and external columns are not supported");
                ParquetFormatException.unless(
                        chunk.getPath_in_schema().equals(leaf.path()), "a row group does not match the schema");
            }
        }
        // Some early writers left the total at zero.
        ParquetFormatException.unless(
                content.getNum_rows() == rowCount() || content.getNum_rows() == 0, "row groups are missing");
    }

    public long rowCount() {
        long rows = 0;
        for (var group : content.getRow_groups()) {
            rows += group.getNum_rows();
        }
        return rows;
    }

    /** A leaf's chunk in each row group that has rows. */
    public List<ColumnMetaData> chunks(Field leaf) {
        return content.getRow_groups().stream()
                .filter(group -> group.getNum_rows() > 0)
                .map(group -> chunk(group, leaf))
                .toList();
    }

    /** Whether the writer says that it took the leaf's bounds in an order that the format defines for its type. */
    public boolean declaresOrder(Field leaf) {
        return leaf.column() < content.getColumn_ordersSize()
                && content.getColumn_orders().get(leaf.column()).getSetField() != null;
    }

    /** The value that the writer left under a key of its own. */
    public Optional<String> get(String key) {
        return find(content.getKey_value_metadata(), key);
    }

    static Optional<String> find(@Nullable List<KeyValue> notes, String key) {
        return Stream.ofNullable(notes)
                .flatMap(List::stream)
                .filter(entry -> entry.getKey().equals(key))
                .findFirst()
                .map(KeyValue::getValue);
    }

    private static ColumnMetaData chunk(org.apache.parquet.format.RowGroup group, Field leaf) {
        return group.getColumns().get(leaf.column()).getMeta_data();
    }
}

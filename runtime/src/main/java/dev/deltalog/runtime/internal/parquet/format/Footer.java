package dev.deltalog.runtime.internal.parquet.format;

import dev.deltalog.model.DeltaLogException;
import dev.deltalog.runtime.internal.io.IoFailures;
import dev.deltalog.runtime.internal.io.Storage;
import dev.deltalog.runtime.internal.io.StoredFile;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.hadoop.fs.Path;
import org.apache.parquet.format.ColumnMetaData;
import org.apache.parquet.format.FileMetaData;
import org.apache.parquet.format.KeyValue;
import org.jspecify.annotations.Nullable;

/** The whole footer of a data file. A {@link ParquetFile} keeps only what reading rows needs. */
public record Footer(Storage storage, StoredFile file, Field schema, FileMetaData content) {
    /** The first read takes this many bytes from the end. A second read is cheap on a disk, and not on an object store. */
    private static final int LOCAL_TAIL = 8 << 10;

    private static final int REMOTE_TAIL = 64 << 10;

    /** Looks the file up first. */
    public static Footer read(Storage storage, Path file) {
        return read(
                storage,
                storage.stat(file)
                        .orElseThrow(() -> new DeltaLogException(
                                storage.exists(file) ? file + " is not a plain file" : "There is no file " + file)));
    }

    /** Fails with the file's name if it is not a whole Parquet file. */
    public static Footer read(Storage storage, StoredFile file) {
        try (FileHandle handle = new FileHandle(storage, file)) {
            FileBytes end = ParquetFile.readTail(handle, file.size(), storage.isRemote() ? REMOTE_TAIL : LOCAL_TAIL);
            FileMetaData content =
                    ParquetFile.readFooter(end, handle, file.size()).content();
            Footer footer = new Footer(storage, file, Field.root(content.getSchema()), content);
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

    /** Counts the nulls of a leaf outside any array or map from its pages, for when the statistics do not tell. */
    public long readNullCount(Field leaf) {
        if (leaf.definition() == 0 || rowCount() == 0) {
            return 0;
        }
        try (FileHandle handle = new FileHandle(storage, file)) {
            ParquetFile pages = ParquetFile.open(storage, file);
            long nulls = 0;
            for (RowGroup group : pages.rowGroups()) {
                ColumnCursor cursor =
                        new RowGroupSlice(pages, group, handle, group.firstRow(), group.endRow()).cursor(leaf);
                for (long row = group.firstRow(); row < group.endRow(); row = cursor.sameLevelUntil()) {
                    nulls += cursor.moveTo(row) < leaf.definition() ? cursor.sameLevelUntil() - row : 0;
                }
            }
            return nulls;
        } catch (IOException | RuntimeException e) {
            throw new DeltaLogException(
                    file + ": cannot count the nulls of column '" + leaf + "': " + e.getMessage(), e);
        }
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

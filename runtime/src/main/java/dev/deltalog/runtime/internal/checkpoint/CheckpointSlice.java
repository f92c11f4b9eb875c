package dev.deltalog.runtime.internal.checkpoint;

import dev.deltalog.model.AddFile;
import dev.deltalog.model.FileAction;
import dev.deltalog.model.RemoveFile;
import dev.deltalog.model.SingleAction;
import dev.deltalog.runtime.CorruptLogException;
import dev.deltalog.runtime.internal.io.Storage;
import dev.deltalog.runtime.internal.io.StoredFile;
import dev.deltalog.runtime.internal.io.concurrent.Batches;
import dev.deltalog.runtime.internal.io.concurrent.Cursors;
import dev.deltalog.runtime.internal.log.JsonLogFiles;
import dev.deltalog.runtime.internal.parquet.ParquetLogFile;
import dev.deltalog.runtime.internal.parquet.RowRange;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Some of a checkpoint's file actions: a range of rows of one Parquet file, or a whole JSON checkpoint. A slice can be
 * read independently of the others, even in another JVM.
 */
public final class CheckpointSlice {
    /** An estimate of the memory that reading a slice takes: a page or more of each column, and a few batches. */
    public static final long READING_BYTES = 8 << 20;

    private final StoredFile file;

    // This is null for a JSON checkpoint, which is never divided.
    private final @Nullable RowRange rows;

    // The open file is kept so that this JVM does not read its footer again.
    private final @Nullable ParquetLogFile opened;

    CheckpointSlice(StoredFile file, @Nullable RowRange rows, @Nullable ParquetLogFile opened) {
        this.file = file;
        this.rows = rows;
        this.opened = opened;
    }

    public Batches<AddFile> adds(Storage storage, AddQuery query) {

        if (rows == null) {
            return fromJson(
                    storage,
                    line -> line.getAdd()
                            .map(add -> query.apply(add, storage.reporter()))
                            .orElse(null));
        }
        Batches<AddFile> adds = parquet(storage).adds(rows, query.filter(), query.withStats());
        return !query.rowCountsOnly()
                ? adds
                : Cursors.mapBatches(adds, batch -> {
                    batch.replaceAll(query::project);
                    return batch;
                });
    }

    public StoredFile file() {
        return file;
    }

    /** The whole file that this is a slice of, unless that is JSON. */
    public Optional<ParquetLogFile> parquetFile(Storage storage) {
        return rows == null ? Optional.empty() : Optional.of(parquet(storage));
    }

    public Batches<RemoveFile> removes(Storage storage) {
        return rows == null
                ? fromJson(storage, line -> line.getRemove().orElse(null))
                : parquet(storage).removes(rows);
    }

    /** The adds, and then the removes. */
    public Batches<FileAction> fileActions(Storage storage) {
        return Cursors.concat(List.of(() -> adds(storage, AddQuery.ALL), () -> removes(storage)));
    }

    /** The rows, unless the file is JSON. */
    public Optional<RowRange> rows() {
        return Optional.ofNullable(rows);
    }

    /** The slice that a split names. */
    public static CheckpointSlice open(Storage storage, StoredFile file, @Nullable RowRange rows) {
        if (rows == null) {
            return new CheckpointSlice(file, null, null);
        }
        ParquetLogFile opened = ParquetLogFile.open(storage, file);
        if (rows.to() > opened.rowCount()) {
            throw new CorruptLogException(
                    file + " has " + opened.rowCount() + " rows, but the split reads " + rows.to());
        }
        return new CheckpointSlice(file, rows, opened);
    }

    @Override
    public String toString() {
        return rows == null ? file.name() : file.name() + " " + rows;
    }

    private ParquetLogFile parquet(Storage storage) {
        return opened != null ? opened : ParquetLogFile.open(storage, file);
    }

    private <T> Batches<T> fromJson(Storage storage, Function<SingleAction, @Nullable T> pick) {
        return Cursors.mapBatches(JsonLogFiles.replayedActions(storage, file), lines -> {
            List<T> picked = new ArrayList<>();
            for (SingleAction line : lines) {
                T action = pick.apply(line);
                if (action != null) {
                    picked.add(action);
                }
            }
            return picked;
        });
    }
}

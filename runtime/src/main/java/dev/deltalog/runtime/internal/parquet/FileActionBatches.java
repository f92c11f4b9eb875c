package dev.deltalog.runtime.internal.parquet;

import dev.deltalog.runtime.internal.io.concurrent.Batches;
import dev.deltalog.runtime.internal.parquet.columns.ColumnReader;
import dev.deltalog.runtime.internal.parquet.columns.PresentRows;
import dev.deltalog.runtime.internal.parquet.columns.Rows;
import dev.deltalog.runtime.internal.parquet.columns.Scope;
import dev.deltalog.runtime.internal.parquet.columns.Struct;
import dev.deltalog.runtime.internal.parquet.columns.ValueBatch;
import dev.deltalog.runtime.internal.parquet.format.Field;
import dev.deltalog.runtime.internal.parquet.format.FileHandle;
import dev.deltalog.runtime.internal.parquet.format.ParquetFile;
import dev.deltalog.runtime.internal.parquet.format.RowGroup;
import dev.deltalog.runtime.internal.parquet.format.RowGroupSlice;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Walks the row groups of a range, and reads one kind of file action from each. Nothing is opened before it is needed. */
abstract class FileActionBatches<T> implements Batches<T> {
    private final ParquetFile file;
    private final RowRange range;
    private final @Nullable Field action;
    private final FileHandle input;
    private Iterator<RowGroup> groups;
    private @Nullable Open<T> open;

    /** Builds the actions in some rows, or those of them that are wanted. */
    interface Reader<T> {
        ValueBatch<T> read(Rows rows);
    }

    private record Open<T>(PresentRows presence, Reader<T> reader) {
        /** Empty at the end. What a filter leaves of several batches is joined, since each costs a switch of threads. */
        List<T> read() {
            List<T> batch = new ArrayList<>();
            for (Rows rows = presence.next(); rows != null; rows = presence.next()) {
                ValueBatch<T> actions = reader.read(rows);
                batch.addAll(actions.toList(0, actions.size()));
                if (2 * batch.size() >= rows.size()) {
                    break;
                }
            }
            return batch;
        }
    }

    FileActionBatches(ParquetFile file, RowRange range, String wireName) {
        if (range.from() < 0 || range.to() > file.rowCount()) {
            throw file.corrupt(wireName, "the file no longer has rows " + range.from() + " to " + range.to());
        }
        this.file = file;
        this.range = range;
        this.action = file.schema().child(wireName);
        this.input = file.newHandle();
        this.groups = file.rowGroups().iterator();
    }

    abstract Reader<T> open(Scope scope);

    /** Whether the footer shows that none of the actions is wanted. */
    boolean skips(Scope scope) {
        return false;
    }

    /** A snapshot's actions always have {@code dataChange} false, so that column is not read. */
    static Struct withoutDataChange(Scope scope) {
        return new Struct(scope).with(ColumnNames.DATA_CHANGE, new ColumnReader<Boolean>() {
            @Override
            public ValueBatch<Boolean> read(Rows rows, int count) {
                return ValueBatch.repeat(false, count);
            }
        });
    }

    @Override
    public @Nullable List<T> next() {
        List<T> batch = null;
        try {
            batch = readBatch();
            return batch;
        } finally {
            if (batch == null) {
                close();
            }
        }
    }

    private @Nullable List<T> readBatch() {
        while (true) {
            List<T> batch = open == null ? List.of() : open.read();
            if (!batch.isEmpty()) {
                return batch;
            }
            if (action == null || !groups.hasNext()) {
                return null;
            }
            open = openGroup(groups.next(), action);
        }
    }

    private @Nullable Open<T> openGroup(RowGroup group, Field field) {
        RowGroupSlice slice = new RowGroupSlice(file, group, input, range.from(), range.to());
        Scope scope = new Scope(slice, field);
        if (slice.fromRow() >= slice.toRow() || slice.lacks(field) || skips(scope)) {
            return null;
        }
        return new Open<>(new PresentRows(slice, field), open(scope));
    }

    @Override
    public void close() {
        open = null;
        groups = Collections.emptyIterator();
        input.close();
    }
}

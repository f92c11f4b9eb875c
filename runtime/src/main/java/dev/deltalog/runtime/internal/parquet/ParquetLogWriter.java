package dev.deltalog.runtime.internal.parquet;

import dev.deltalog.model.Action;
import dev.deltalog.runtime.internal.parquet.format.EncodedRowGroup;
import dev.deltalog.runtime.internal.parquet.format.Field;
import dev.deltalog.runtime.internal.parquet.format.ParquetOutput;
import dev.deltalog.runtime.internal.parquet.format.RowGroup;
import dev.deltalog.runtime.internal.skipping.FileGroup;
import dev.deltalog.runtime.internal.stats.TableColumn;
import dev.deltalog.runtime.internal.stats.TypedValues;
import java.io.IOException;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;

/** Streams actions into a checkpoint or a sidecar, in bounded memory. After a failure, the output is of no use. */
public final class ParquetLogWriter {
    private final ActionRows rows;
    private final ParquetOutput output;
    private final List<byte[]> pending = new ArrayList<>();
    private final Map<String, String> notes = new HashMap<>();
    private long pendingBytes;

    public ParquetLogWriter(OutputStream out, CheckpointFormat format) throws IOException {
        this(out, new ActionRows(format));
    }

    public ParquetLogWriter(OutputStream out, ActionRows rows) throws IOException {
        this.rows = rows;
        this.output = new ParquetOutput(out, rows.shape());
    }

    /** Writes one row, on this thread. */
    public void write(Action action) throws IOException {
        byte[] row = rows.of(List.of(action)).get(0);
        pending.add(row);
        pendingBytes += row.length;
        if (rows.fillsRowGroup(pending.size(), pendingBytes)) {
            endRowGroup();
        }
    }

    /** Writes a row group that the same {@link ActionRows} has encoded. */
    public void write(EncodedRowGroup group) throws IOException {
        endRowGroup();
        output.append(group);
    }

    /** Leaves a value in the footer. */
    public void note(String key, String value) {
        notes.put(key, value);
    }

    /** The bounds that the footer will give for a partition column, over all row groups that have adds. */
    public Optional<FileGroup.Bounds> partitionBounds(TableColumn column) {
        Field add = Objects.requireNonNull(output.schema().child(ColumnNames.ADD));
        List<Object> bounds = new ArrayList<>();
        for (RowGroup group : output.rowGroups()) {
            FileGroup.Bounds found = new RowGroupAdds(group, add, false).partitionValues(column);
            if (found != null) {
                bounds.addAll(List.of(found.least(), found.greatest()));
            } else if (!group.hasNoValues(add)) {
                return Optional.empty();
            }
        }
        bounds.sort(TypedValues::compare);
        return bounds.stream().findFirst().map(least -> new FileGroup.Bounds(least, bounds.get(bounds.size() - 1)));
    }

    /** Completes the file, and gives its size in bytes. The stream is flushed and left open. */
    public long finish() throws IOException {
        endRowGroup();
        return output.finish(notes);
    }

    private void endRowGroup() throws IOException {
        if (!pending.isEmpty()) {
            output.append(rows.encode(pending));

            pendingBytes = 0;
        }
    }
}

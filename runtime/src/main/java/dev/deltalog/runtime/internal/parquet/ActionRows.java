package dev.deltalog.runtime.internal.parquet;

import dev.deltalog.model.Action;
import dev.deltalog.model.DeltaLogException;
import dev.deltalog.model.internal.json.ActionKind;
import dev.deltalog.runtime.internal.parquet.columns.ColumnType;
import dev.deltalog.runtime.internal.parquet.columns.Group;
import dev.deltalog.runtime.internal.parquet.columns.Sink;
import dev.deltalog.runtime.internal.parquet.format.EncodedRowGroup;
import dev.deltalog.runtime.internal.parquet.format.FileShape;
import dev.deltalog.runtime.internal.stats.TableLayout;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.stream.Collectors;
import org.apache.parquet.schema.MessageType;

/** Turns actions into the rows of a checkpoint or a sidecar, and rows into row groups. Thread-safe. */
public final class ActionRows {
    private record Writer(Group root, Map<Class<?>, Sink<Object>> sinks) {}

    private final CheckpointFormat format;
    private final MessageType schema;
    private final FileShape shape;
    private final Queue<Writer> idle = new ConcurrentLinkedQueue<>();

    public ActionRows(CheckpointFormat format) {
        this.format = format;
        Writer first = newWriter();
        this.schema = first.root().schema();
        this.shape = new FileShape(schema, format.codec());
        idle.add(first);
    }

    /** One row for each action. An action that the format has no column for is refused, rather than lost. */
    public List<byte[]> of(List<? extends Action> actions) {
        Writer writer = Objects.requireNonNullElseGet(idle.poll(), this::newWriter);
        List<byte[]> rows = new ArrayList<>(actions.size());
        // A cast to Action and the sinks' casts to other interfaces would evict each other from the JVM's cache of type
        // checks.
        for (Object action : actions) {
            Sink<Object> sink = writer.sinks().get(action.getClass());
            if (sink == null) {
                throw new DeltaLogException("This kind of checkpoint file has no column for " + action);
            }
            sink.write(action, 0);
            rows.add(writer.root().takeRow());
        }
        idle.add(writer);
        return rows;
    }

    /** Whether a row group with so many rows, of so many bytes together, should end. */
    public boolean fillsRowGroup(int rows, long bytes) {
        return rows >= format.rowGroupRows() || bytes >= CheckpointFormat.ROW_GROUP_BYTES;
    }

    /** Empties the list. */
    public EncodedRowGroup encode(List<byte[]> rows) {
        return new EncodedRowGroup(shape, rows);
    }

    /** A text that is the same for two formats if their files have the same columns and codec. */
    public String layout() {
        return schema + " " + format.codec();
    }

    /** The dotted names of the unknown fields that the actions had. A file has no column for them. Ask when no call is running. */
    public Set<String> droppedNames() {
        return idle.stream()
                .flatMap(writer -> writer.root().droppedNames().stream())
                .collect(Collectors.toSet());
    }

    FileShape shape() {
        return shape;
    }

    @SuppressWarnings("unchecked") // A sink is only given actions of its own class.
    private Writer newWriter() {
        TableLayout table = format.parsedFor();
        Group root = new Group(
                format::omits,
                table == null ? Map.of() : Map.of(ColumnNames.ADD, new ParsedAddType(table, format.statsAsStruct())));
        Map<Class<?>, Sink<Object>> sinks = new HashMap<>();
        for (ActionKind kind : ActionKind.values()) {
            if (!format.omits(kind.wireName())) {
                ColumnType<?> type = Objects.requireNonNull(SingleActionParquet.TYPE.fieldType(kind.wireName()));
                sinks.put(kind.type(), root.add(kind.wireName(), (ColumnType<Object>) type));
            }
        }
        return new Writer(root, sinks);
    }
}

package dev.deltalog.runtime;

import com.esotericsoftware.kryo.DefaultSerializer;
import com.fasterxml.jackson.annotation.JsonCreator;
import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonValue;
import dev.deltalog.model.DeltaLogException;
import dev.deltalog.model.FileAction;
import dev.deltalog.model.Metadata;
import dev.deltalog.model.StringMap;
import dev.deltalog.model.internal.kryo.KryoValues;
import dev.deltalog.model.types.PrimitiveType;
import dev.deltalog.runtime.internal.stats.PartitionText;
import dev.deltalog.runtime.internal.stats.TableColumn;
import dev.deltalog.runtime.internal.stats.TableLayout;
import dev.deltalog.runtime.internal.stats.TypedValues;
import dev.deltalog.runtime.internal.text.DateTimes;
import dev.deltalog.runtime.internal.text.Texts;
import java.io.Serializable;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Converts one table's partition values between the log's text, under physical names, and Java values, under logical
 * names. {@link PrimitiveType} names the class for each type. Immutable, so keep one for all the files of a table.
 */
@DefaultSerializer(KryoValues.class)
public final class PartitionValues implements Serializable {
    private static final long serialVersionUID = 1L;

    private final TableLayout layout;
    private final List<TableColumn> columns;
    private final ZoneId writerZone;

    private PartitionValues(TableLayout layout, ZoneId writerZone) {
        this.layout = layout;
        this.columns = layout.partitionColumns();
        this.writerZone = writerZone;
    }

    /** A converter for the files of a snapshot. */
    public static PartitionValues of(Snapshot snapshot) {
        return of(TableLayout.of(snapshot.getProtocol(), snapshot.getMetadata()));
    }

    static PartitionValues of(TableLayout layout) {
        return new PartitionValues(layout, ZoneOffset.UTC);
    }

    /**
     * A converter for a table with this metadata, such as a transaction's. The protocol is assumed to support the
     * metadata's column mapping mode.
     */
    public static PartitionValues of(Metadata metadata) {
        return new PartitionValues(TableLayout.of(metadata), ZoneOffset.UTC);
    }

    /**
     * A copy that reads a {@code timestamp} logged without a zone in the given one, rather than in UTC. Such a value
     * is in its writer's zone, which the log does not record. Writing is not affected: it always names UTC.
     */
    public PartitionValues withWriterZone(ZoneId zone) {
        return new PartitionValues(layout, zone);
    }

    /**
     * The value of each partition column, in the table's order. An empty or missing text is null.
     *
     * @throws DeltaLogException if a value is not of its column's type, or a remove has no partition values
     */
    public Map<String, @Nullable Object> read(FileAction file) {
        StringMap logged = file.getPartitionValues();
        try {
            if (logged == null && !columns.isEmpty()) {
                throw new DeltaLogException("the action does not record them");
            }
            return read(logged == null ? StringMap.of() : logged);
        } catch (DeltaLogException e) {
            throw new DeltaLogException(
                    "Cannot read the partition values of " + file.getPath() + ": " + e.getMessage(), e);
        }
    }

    /** As {@link #read(FileAction)}, for the logged map itself. */
    public Map<String, @Nullable Object> read(StringMap logged) {
        Map<String, @Nullable Object> values = new LinkedHashMap<>();
        for (TableColumn column : columns) {
            values.put(column.toString(), parse(PartitionText.lookUp(logged, column), column));
        }
        return Collections.unmodifiableMap(values);
    }

    /**
     * The map to log for a new file. Names ignore case, and a number may be of any class that holds it exactly.
     *
     * <p>A {@code binary} value must be valid UTF-8. A {@code timestamp} is written in ISO 8601, with {@code Z}.
     *
     * @throws DeltaLogException unless there is exactly one value for each partition column, and the log can hold it
     *     unchanged. It cannot hold an empty string, which would read as null.
     */
    public StringMap write(Map<String, ? extends @Nullable Object> values) {
        Map<String, @Nullable String> logged = new LinkedHashMap<>();
        for (TableColumn column : columns) {
            String name = values.keySet().stream()
                    .filter(column.toString()::equalsIgnoreCase)
                    .findFirst()
                    .orElseThrow(() -> wrongColumns(values));
            logged.put(column.physicalPath().get(0), PartitionText.format(values.get(name), column));
        }
        if (values.size() != columns.size()) {
            throw wrongColumns(values);
        }
        return StringMap.copyOf(logged);
    }

    private @Nullable Object parse(@Nullable String text, TableColumn column) {
        if (text != null
                && TypedValues.isInstant(column.type())
                && DateTimes.parseTimestamp(text) instanceof LocalDateTime local) {
            return local.atZone(writerZone).toInstant();
        }
        return PartitionText.parse(text, column);
    }

    private DeltaLogException wrongColumns(Map<String, ?> values) {
        return new DeltaLogException("The table is partitioned by " + columns + ", but values were given for "
                + Texts.shorten(values.keySet().toString()));
    }

    @JsonValue
    Wire wire() {
        return new Wire(layout, writerZone.getId());
    }

    @JsonCreator(mode = JsonCreator.Mode.DELEGATING)
    static PartitionValues fromWire(Wire wire) {
        return new PartitionValues(wire.layout(), ZoneId.of(wire.writerZone()));
    }

    @JsonInclude(JsonInclude.Include.NON_NULL)
    record Wire(TableLayout layout, String writerZone) {}
}

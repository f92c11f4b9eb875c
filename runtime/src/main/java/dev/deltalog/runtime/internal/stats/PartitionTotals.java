package dev.deltalog.runtime.internal.stats;

import dev.deltalog.model.AddFile;
import dev.deltalog.model.StringMap;
import dev.deltalog.model.types.DataType;
import dev.deltalog.model.types.StructType;
import dev.deltalog.runtime.PartitionSummary;
import dev.deltalog.runtime.internal.text.DateTimes;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Adds up files by partition. Its memory follows the number of partitions. */
public final class PartitionTotals {
    private final List<TableColumn> columns;
    private final StructType schema;
    private final @Nullable ZoneId zone;
    private final Map<StringMap, Total> byLogged = new HashMap<>();
    private final Map<StringMap, Total> byValue = new HashMap<>();

    public PartitionTotals(TableLayout layout, @Nullable ZoneId zone) {
        this.columns = layout.partitionColumns();
        this.zone = zone;
        StructType fields = StructType.of();
        for (TableColumn column : columns) {
            fields = fields.add(column.field().getName(), column.type());
        }
        this.schema = fields;
    }

    public void add(AddFile file) {
        Total total = byLogged.computeIfAbsent(
                file.getPartitionValues(), logged -> byValue.computeIfAbsent(respell(logged), Total::new));
        total.files++;
        total.bytes += file.getSize();
        long rows = total.rows < 0 ? -1 : file.numLogicalRecords().orElse(-1L);
        total.rows = rows < 0 ? -1 : total.rows + rows;
    }

    /** The partitions in the order of their values. */
    public Stream<PartitionSummary> summaries() {
        Comparator<@Nullable Object> byType = Comparator.nullsFirst(TypedValues::compare);
        return byValue.values().stream()
                .sorted(Comparator.<Total, @Nullable Object[]>comparing(
                                total -> total.typed, (a, b) -> Arrays.compare(a, b, byType))
                        .thenComparing(total -> total.values.toString()))
                .map(total -> PartitionSummary.builder()
                        .columns(schema)
                        .values(total.values)
                        .files(total.files)
                        .bytes(total.bytes)
                        .rows(Optional.of(total.rows).filter(rows -> rows >= 0))
                        .build());
    }

    private StringMap respell(StringMap logged) {
        Map<String, @Nullable String> values = new LinkedHashMap<>();
        for (TableColumn column : columns) {
            String text = PartitionText.lookUp(logged, column);
            values.put(column.field().getName(), text == null ? null : respell(text, column.type()));
        }
        return StringMap.copyOf(values);
    }

    private String respell(String text, DataType type) {
        // A time without a zone is in its writer's zone. Unless that is known, it equals no instant.
        Object value = TypedValues.isInstant(type) && DateTimes.parseTimestamp(text) instanceof LocalDateTime wallClock
                ? (zone == null ? wallClock : wallClock.atZone(zone).toInstant())
                : TypedValues.parse(text, type);
        return value == null ? text : PartitionText.spell(value, type);
    }

    private final class Total {
        final StringMap values;
        final @Nullable Object[] typed;
        long files;
        long bytes;
        // Negative once a file has no count.
        long rows;

        Total(StringMap values) {
            this.values = values;
            this.typed = new Object[columns.size()];
            for (int i = 0; i < typed.length; i++) {
                String text = values.get(columns.get(i).field().getName());
                typed[i] = text == null
                        ? null
                        : TypedValues.parse(text, columns.get(i).type());
            }
        }
    }
}

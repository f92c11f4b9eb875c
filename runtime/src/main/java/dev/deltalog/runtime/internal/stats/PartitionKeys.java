package dev.deltalog.runtime.internal.stats;

import dev.deltalog.model.AddFile;
import dev.deltalog.model.StringMap;
import dev.deltalog.model.types.DataType;
import dev.deltalog.model.types.PrimitiveType;
import dev.deltalog.runtime.internal.text.DateTimes;
import java.math.BigDecimal;
import java.time.LocalDateTime;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Gives equal keys to the spellings of one partition, such as {@code 7} and {@code 007}. It is not thread-safe. */
public final class PartitionKeys {
    private final List<TableColumn> columns;
    private final Map<StringMap, Object> keys = new HashMap<>();

    public PartitionKeys(TableLayout table) {
        this.columns = table.partitionColumns();
    }

    public Object of(AddFile file) {
        return keys.computeIfAbsent(
                file.getPartitionValues(),
                values -> columns.stream()
                        .map(column -> Optional.ofNullable(PartitionText.lookUp(values, column))
                                .map(text -> meaningOf(text, column.type())))
                        .toList());
    }

    private static Object meaningOf(String text, DataType type) {
        // A time without a zone is in its writer's zone, so it equals no instant.
        if (TypedValues.isInstant(type) && DateTimes.parseTimestamp(text) instanceof LocalDateTime wallClock) {
            return wallClock;
        }
        Object value = TypedValues.parse(text, type);
        if (value instanceof BigDecimal decimal) {
            return decimal.stripTrailingZeros();
        }
        return value == null || type == PrimitiveType.BINARY ? text : value;
    }
}

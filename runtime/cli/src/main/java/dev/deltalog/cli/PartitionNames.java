package dev.deltalog.cli;

import dev.deltalog.model.AddFile;
import dev.deltalog.model.DeltaLogException;
import dev.deltalog.model.Metadata;
import dev.deltalog.model.StringMap;
import dev.deltalog.model.types.StructField;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Shows partition values as they were logged, under their logical column names. */
final class PartitionNames {
    private static final int MAX_REMEMBERED = 10_000;

    private final Map<StringMap, String> described = new HashMap<>();
    private final List<String> columns;
    private final Map<String, String> physicalNames = new HashMap<>();

    PartitionNames(Metadata metadata) {
        this.columns = metadata.getPartitionColumns();
        try {
            for (String column : columns) {
                physicalNames.put(
                        column,
                        metadata.schema()
                                .field(column)
                                .map(StructField::physicalName)
                                .orElse(column));
            }
        } catch (DeltaLogException e) {
            // The files of a table without a readable schema can still be listed.
            physicalNames.clear();
        }
    }

    boolean isPartitioned() {
        return !columns.isEmpty();
    }

    /** The file's partition values by logical name, in the table's order. An empty value becomes null. */
    StringMap valuesOf(AddFile file) {
        Map<String, @Nullable String> logged = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
        logged.putAll(file.getPartitionValues());
        StringMap values = StringMap.of();
        for (String column : columns) {
            String value = logged.getOrDefault(physicalNames.getOrDefault(column, column), logged.get(column));
            values = values.with(column, value == null || value.isEmpty() ? null : value);
        }
        return values;
    }

    /** Many files share a partition, so its text is remembered. */
    String describe(AddFile file) {
        if (described.size() == MAX_REMEMBERED) {
            described.clear();
        }
        return described.computeIfAbsent(file.getPartitionValues(), unused -> describe(valuesOf(file)));
    }

    String describe(StringMap values) {
        return values.entrySet().stream()
                .map(value -> value.getKey() + "=" + (value.getValue() == null ? "NULL" : value.getValue()))
                .collect(Collectors.joining(", "));
    }
}

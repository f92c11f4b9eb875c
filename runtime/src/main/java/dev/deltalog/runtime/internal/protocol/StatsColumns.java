package dev.deltalog.runtime.internal.protocol;

import dev.deltalog.model.Metadata;
import dev.deltalog.model.types.StructType;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Which columns a table collects statistics for. */
public final class StatsColumns {
    private StatsColumns() {}

    /** The logical paths in {@code delta.dataSkippingStatsColumns}. None if it is absent or malformed. */
    public static List<List<String>> named(Metadata metadata) {
        TableProperty property = TableProperty.DATA_SKIPPING_STATS_COLUMNS;
        return property.text(property.orDefault(metadata))
                .flatMap(ColumnPaths::parseList)
                .orElse(List.of());
    }

    /** The leaves of the named columns or, if none is named, the first {@code delta.dataSkippingNumIndexedCols} leaves. */
    public static Stream<SchemaField> leaves(TableDefinition table) {
        Stream<SchemaField> leaves = table.fields()
                .filter(field -> !(field.type() instanceof StructType)
                        && !field.isInCollection()
                        && !table.isPartitionColumn(field));
        List<List<String>> named = named(table.metadata());
        if (!named.isEmpty()) {
            Set<List<String>> roots = named.stream()
                    .flatMap(path -> table.find(path).stream())
                    .map(SchemaField::path)
                    .collect(Collectors.toSet());
            return leaves.filter(leaf -> leaf.enclosingPaths().anyMatch(roots::contains));
        }
        TableProperty count = TableProperty.DATA_SKIPPING_NUM_INDEXED_COLS;
        long limit = count.number(count.orDefault(table.metadata())).orElseThrow();
        return limit < 0 ? leaves : leaves.limit(limit);
    }
}

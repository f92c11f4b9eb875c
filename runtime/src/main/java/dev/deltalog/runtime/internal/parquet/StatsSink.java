package dev.deltalog.runtime.internal.parquet;

import dev.deltalog.model.internal.StatsField;
import dev.deltalog.model.internal.Utf8;
import dev.deltalog.model.types.DataType;
import dev.deltalog.model.types.PrimitiveType;
import dev.deltalog.runtime.internal.parquet.columns.Group;
import dev.deltalog.runtime.internal.stats.FileStats;
import dev.deltalog.runtime.internal.stats.ParsedStats;
import dev.deltalog.runtime.internal.stats.StatsReader;
import dev.deltalog.runtime.internal.stats.TableColumn;
import dev.deltalog.runtime.internal.stats.TableLayout;
import dev.deltalog.runtime.internal.stats.TypedValues;
import java.io.IOException;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Writes {@code stats_parsed} from JSON statistics. Every column of the table has a place, so that none is lost when the
 * JSON is left out. A bound that is malformed, NaN or infinite is null, which readers take as unknown.
 */
final class StatsSink {
    private static final BigDecimal LARGEST_EXACT_DOUBLE = BigDecimal.valueOf(1L << 53);

    private final Group root;
    private final StatsReader reader;
    private final StatsCopier copier = new StatsCopier();
    private final Map<List<String>, Parent> structs = new HashMap<>();
    private final List<Leaf> leaves = new ArrayList<>();

    /** A column of {@code stats_parsed}, and how to find its value in one file's statistics. */
    private record Leaf(TypedSink sink, Function<ParsedStats, @Nullable Object> value) {}

    /** A struct, as a group of columns and as a JSON object. */
    private record Parent(Group group, StatsCopier.Member member) {}

    StatsSink(Group add, TableLayout table) {
        Set<List<String>> paths = new HashSet<>();
        List<TableColumn> columns = table.leafColumns().stream()
                .filter(column -> !column.partition() && column.type() != PrimitiveType.VOID)
                .filter(column -> paths.add(column.physicalPath()))
                .toList();
        root = add.struct(ColumnNames.PARSED_STATS);
        reader = new StatsReader(columns);

        declare(StatsField.NUM_RECORDS, List.of(), PrimitiveType.LONG, stats -> known(stats.numRecords()));
        declareBounds(StatsField.MIN_VALUES, columns, ParsedStats::min);
        declareBounds(StatsField.MAX_VALUES, columns, ParsedStats::max);
        for (int i = 0; i < columns.size(); i++) {
            int slot = i;
            List<String> path = columns.get(slot).physicalPath();
            declare(StatsField.NULL_COUNT, path, PrimitiveType.LONG, stats -> known(stats.nullCount(slot)));
        }
        declare(
                StatsField.TIGHT_BOUNDS,
                List.of(),
                PrimitiveType.BOOLEAN,
                stats -> stats.hasTightBoundsFlag() ? Boolean.valueOf(stats.tightBounds()) : null);
    }

    void write(@Nullable String json) {
        if (json != null && root.attempt(() -> copier.copy(json))) {
            return;
        }
        ParsedStats stats = json == null ? null : parse(json);
        if (stats == null) {
            root.writeNull(0);
            return;
        }
        for (Leaf leaf : leaves) {
            leaf.sink().write(leaf.value().apply(stats));
        }
    }

    private @Nullable ParsedStats parse(String json) {
        try {
            return reader.read(json);
        } catch (IOException malformed) {
            return null;
        }
    }

    private void declareBounds(
            StatsField field, List<TableColumn> columns, BiFunction<ParsedStats, Integer, @Nullable Object> bounds) {
        for (int i = 0; i < columns.size(); i++) {
            Integer slot = i;
            DataType type = columns.get(i).type();
            if (TypedValues.isOrdered(type) && type != PrimitiveType.BINARY) {
                declare(field, columns.get(i).physicalPath(), type, stats -> storable(bounds.apply(stats, slot), type));
            }
        }
    }

    private void declare(
            StatsField field, List<String> columnPath, DataType type, Function<ParsedStats, @Nullable Object> value) {
        List<String> path = new ArrayList<>(List.of(field.wireName()));
        path.addAll(columnPath);
        Parent parent = new Parent(root, copier.root());
        for (int depth = 1; depth < path.size(); depth++) {
            Parent outer = parent;
            String name = path.get(depth - 1);
            parent = structs.computeIfAbsent(
                    path.subList(0, depth),
                    unused -> new Parent(outer.group.struct(name), outer.member.add(name, null, false)));
        }
        String name = path.get(path.size() - 1);
        TypedSink sink = TypedSink.of(parent.group, name, type);
        parent.member.add(name, sink, field == StatsField.NUM_RECORDS || field == StatsField.NULL_COUNT);
        leaves.add(new Leaf(sink, value));
    }

    private static @Nullable Long known(long count) {
        return count == FileStats.UNKNOWN ? null : Long.valueOf(count);
    }

    /** The bound in the type's own class. Null if it is in doubt, since a typed column could not show that. */
    static @Nullable Object storable(@Nullable Object bound, DataType type) {
        if (bound == null || !TypedValues.isFinite(bound) || (bound instanceof String text && !Utf8.canEncode(text))) {
            return null;
        }
        // A large integer that was logged like 1.0E18 has been through a double, which may have rounded it.
        boolean mayBeRounded = TypedValues.isIntegral(type)
                && bound instanceof BigDecimal number
                && number.abs().compareTo(LARGEST_EXACT_DOUBLE) >= 0;
        return mayBeRounded ? null : TypedValues.convert(bound, type);
    }
}

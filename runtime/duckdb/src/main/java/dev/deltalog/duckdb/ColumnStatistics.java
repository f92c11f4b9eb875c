package dev.deltalog.duckdb;

import dev.deltalog.model.Metadata;
import dev.deltalog.model.types.DataType;
import dev.deltalog.model.types.StructType;
import dev.deltalog.model.types.ValueClass;
import dev.deltalog.runtime.FileStatistics;
import dev.deltalog.runtime.ReadSpec;
import dev.deltalog.runtime.Snapshot;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The aggregates that give a table's statistics of some rows, which are in the form of its files. */
final class ColumnStatistics {
    /** @param name as {@link FileStatistics.Builder} takes it */
    private record Leaf(String name, String sql, DataType type, boolean hasBounds) {}

    private final Metadata metadata;
    private final List<Leaf> leaves = new ArrayList<>();

    ColumnStatistics(Snapshot snapshot, ReadSpec spec, RowQueries rows) {
        this.metadata = snapshot.getMetadata();
        RowForm form = RowForm.ofFiles(spec);
        StructType schema = spec.getSchema();
        rows.store().statisticsColumns().forEach((path, field) -> {
            if (rows.refusal(schema.field(path.get(0)).orElseThrow(), form).isEmpty()) {

                boolean hasBounds = !field.isCollated()
                        && !Set.of(ValueClass.NONE, ValueClass.BOOLEAN, ValueClass.BYTES)
                                .contains(field.getType().valueClass());
                leaves.add(new Leaf(
                        path.stream()
                                .map(name -> '`' + name.replace("`", "``") + '`')
                                .collect(Collectors.joining(".")),
                        form.fieldAt(path, schema),
                        field.getType(),
                        hasBounds));
            }
        });
    }

    String aggregates() {
        return Sql.list(Stream.concat(
                Stream.of("count(*)"),
                leaves.stream()
                        .flatMap(leaf -> Stream.of(
                                "count(*) - count(" + leaf.sql() + ")", bound("min", leaf), bound("max", leaf)))));
    }

    private static String bound(String function, Leaf leaf) {
        return leaf.hasBounds() ? Scalars.forReading(Sql.call(function, leaf.sql()), leaf.type()) : "NULL";
    }

    /** Takes a row that starts with the aggregates. */
    FileStatistics read(List<@Nullable Object> row) {
        Iterator<@Nullable Object> values = row.iterator();
        FileStatistics.Builder statistics = FileStatistics.builder(metadata).numRecords(count(values));
        for (Leaf leaf : leaves) {
            statistics
                    .nullCount(leaf.name(), count(values))
                    .min(leaf.name(), loggable(values.next(), leaf.type()))
                    .max(leaf.name(), loggable(values.next(), leaf.type()));
        }
        return statistics.build();
    }

    /** No bound with a year of five digits is logged, and the builder takes no date with one of seven. */
    private static @Nullable Object loggable(@Nullable Object selected, DataType type) {
        Object bound = Scalars.read(selected, type);
        return bound instanceof LocalDate day && Math.abs(day.getYear()) > 9999 ? null : bound;
    }

    FileStatistics ofNoRows() {
        return FileStatistics.builder(metadata).numRecords(0).build();
    }

    private static long count(Iterator<@Nullable Object> values) {
        return (Long) Objects.requireNonNull(values.next());
    }
}

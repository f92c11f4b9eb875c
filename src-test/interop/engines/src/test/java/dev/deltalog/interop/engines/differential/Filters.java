package dev.deltalog.interop.engines.differential;

import dev.deltalog.model.types.PrimitiveType;
import dev.deltalog.model.types.StructType;
import java.math.BigDecimal;
import java.time.Instant;
import java.time.LocalDateTime;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;

/** Draws a condition that Spark and a scan both parse, with values that the table's rows have. */
final class Filters {
    private final StructType schema;
    private final List<Map<String, Object>> rows;
    private final Samples samples;

    private Filters(Table table) {
        this.schema = table.schema();
        this.rows = table.rows().list();
        this.samples = new Samples(new SplittableRandom(table.rows().ids().hashCode() + table.version()));
    }

    /** The same one for the same rows and version, so that a replay meets it again. */
    static String draw(Table table) {
        return table.rows().ids().isEmpty() ? "id > 0" : new Filters(table).condition(2);
    }

    private String condition(int depth) {
        return switch (depth == 0 ? 0 : samples.between(0, 4)) {
            case 1 -> "NOT (" + condition(depth - 1) + ")";
            case 2 -> "(" + condition(depth - 1) + " AND " + condition(depth - 1) + ")";
            case 3, 4 -> "(" + condition(depth - 1) + " OR " + condition(depth - 1) + ")";
            default -> comparison();
        };
    }

    private String comparison() {
        Column column = samples.pick(Column.addressable(schema).stream()
                .filter(each -> Values.isScalar(each.typeIn(schema)) && each.typeIn(schema) != PrimitiveType.BINARY)
                .filter(each -> !Readers.isRefusedByViews(
                        schema.field(each.path().get(0)).orElseThrow()))
                .toList());
        String form = samples.pick(List.of(
                "= %s",
                "<> %s",
                "< %s",
                "<= %s",
                "> %s",
                ">= %s",
                "<=> %s",
                "IN (%s, %s)",
                "NOT IN (%s, %s)",
                "BETWEEN %s AND %s",
                "IS NULL",
                "IS NOT NULL"));
        return column + " " + form.formatted(literal(column), literal(column));
    }

    private String literal(Column column) {
        Object value = column.valueIn(samples.pick(rows)).orElse(null);
        if (value instanceof BigDecimal number) {
            return number.toPlainString();
        }
        if (value instanceof LocalDateTime time) {
            return "'" + (column.typeIn(schema) == PrimitiveType.DATE ? time.toLocalDate() : time) + "'";
        }
        if (value instanceof Instant time) {
            return "TIMESTAMP '" + time + "'";
        }
        // Only Spark takes a backslash for an escape.
        return value instanceof String text ? "'" + text.replaceAll("['\\\\].*", "") + "'" : String.valueOf(value);
    }
}

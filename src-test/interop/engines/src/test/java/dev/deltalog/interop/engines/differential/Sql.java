package dev.deltalog.interop.engines.differential;

import dev.deltalog.model.JsonValue;
import dev.deltalog.model.types.ArrayType;
import dev.deltalog.model.types.DataType;
import dev.deltalog.model.types.StructField;
import dev.deltalog.model.types.StructType;
import java.math.BigDecimal;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Spells names, types and values in Spark's SQL. */
final class Sql {
    static final String DEFAULT = "CURRENT_DEFAULT";

    private Sql() {}

    static String name(String name) {
        return name.matches("[a-zA-Z_]\\w*") ? name : "`" + name.replace("`", "``") + "`";
    }

    static String text(String text) {
        return "'" + text.replace("\\", "\\\\").replace("'", "\\'") + "'";
    }

    static <T> String list(Collection<T> items, Function<T, String> spelling) {
        return items.stream().map(spelling).collect(Collectors.joining(", ", "(", ")"));
    }

    static String properties(Map<String, String> properties) {
        return "TBLPROPERTIES " + list(properties.keySet(), key -> text(key) + " = " + text(properties.get(key)));
    }

    static String type(DataType type) {
        return org.apache.spark.sql.types.DataType.fromJson(type.toJson()).sql();
    }

    /** Whether a column definition can say all that the field does. */
    static boolean canDefine(StructField field) {
        StructField plain = StructField.of(field.getName(), field.getType());
        return Stream.of(DEFAULT, Values.GENERATION_EXPRESSION)
                        .map(key -> field.getMetadata().get(key).map(value -> plain.withMetadata(key, value)))
                        .anyMatch(only -> only.orElse(plain).getMetadata().equals(field.getMetadata()))
                && canName(field.getType());
    }

    /** SQL has no words for an array or a map without nulls. */
    static boolean canName(DataType type) {
        return !type.toJson().contains("Null\":false");
    }

    /** What follows a column's name in its definition. */
    static String definition(StructField field) {
        return type(field.getType())
                + (field.isNullable() ? "" : " NOT NULL")
                + clause(field, DEFAULT, " DEFAULT %s")
                + clause(field, Values.GENERATION_EXPRESSION, " GENERATED ALWAYS AS (%s)");
    }

    private static String clause(StructField field, String key, String format) {
        return field.getMetadata()
                .get(key)
                .flatMap(JsonValue::asString)
                .map(format::formatted)
                .orElse("");
    }

    /** The rows as a {@code VALUES} clause. */
    static String values(StructType schema, Rows rows) {
        return rows.list().stream()
                .map(row -> list(schema.getFields(), field -> literal(field, row)))
                .collect(Collectors.joining(", ", "VALUES ", ""));
    }

    /** The condition that a column has the value which it has in this row. */
    static String sameAs(Map<String, Object> row, Column column, StructType schema) {
        return column
                + column.valueIn(row)
                        .map(value -> " = " + literal(column.typeIn(schema), value))
                        .orElse(" IS NULL");
    }

    private static String literal(StructField field, Object struct) {
        Object value = Values.struct(struct).get(field.getName());
        return value == null ? "CAST(NULL AS " + type(field.getType()) + ")" : literal(field.getType(), value);
    }

    private static String literal(DataType type, Object value) {
        List<StructField> fields = Column.children(type);
        if (type instanceof StructType) {
            return "named_struct" + list(fields, field -> text(field.getName()) + ", " + literal(field, value));
        }
        if (value instanceof List<?> entries) {
            String call = (type instanceof ArrayType ? "array" : "map")
                    + (entries.isEmpty() ? "()" : list(fields, field -> literal(field, entries.get(0))));
            return entries.isEmpty() ? "CAST(" + call + " AS " + type(type) + ")" : call;
        }
        String text = value instanceof BigDecimal number ? number.toPlainString() : value.toString();
        return "CAST(" + text(text) + " AS " + type(type) + ")";
    }
}

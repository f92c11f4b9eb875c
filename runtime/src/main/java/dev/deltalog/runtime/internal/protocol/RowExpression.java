package dev.deltalog.runtime.internal.protocol;

import dev.deltalog.model.DeltaLogException;
import dev.deltalog.model.JsonObject;
import dev.deltalog.model.JsonValue;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * SQL in a table's metadata that every row must satisfy.
 *
 * @param owner the constraint or the column that it belongs to, as a message names it
 */
public record RowExpression(String owner, String sql) {
    public static Stream<RowExpression> constraints(TableDefinition table) {
        return TableProperty.CONSTRAINTS.members(table.metadata()).entrySet().stream()
                .map(constraint ->
                        new RowExpression("constraint '" + constraint.getKey() + "'", constraint.getValue()));
    }

    public static Stream<RowExpression> generated(TableDefinition table) {
        return table.fields()
                .flatMap(field ->
                        generationSql(field).map(sql -> new RowExpression("generated " + field, sql)).stream());
    }

    public static Stream<RowExpression> invariants(TableDefinition table) {
        return table.fields()
                .flatMap(field ->
                        invariantSql(field).map(sql -> new RowExpression("the invariant of " + field, sql)).stream());
    }

    public static Optional<String> generationSql(SchemaField field) {
        return field.get(FieldKeys.GENERATION_EXPRESSION).flatMap(JsonValue::asString);
    }

    /** An invariant is a string of JSON, with its SQL at {@code expression.expression}. */
    public static Optional<String> invariantSql(SchemaField field) {
        try {
            return field.get(FieldKeys.INVARIANTS)
                    .flatMap(JsonValue::asString)
                    .flatMap(json -> JsonObject.parse(json).get("expression"))
                    .flatMap(JsonValue::asObject)
                    .flatMap(inner -> inner.get("expression"))
                    .flatMap(JsonValue::asString);
        } catch (DeltaLogException malformed) {
            return Optional.empty();
        }
    }

    /** The value of {@code delta.invariants} for this SQL. */
    public static JsonValue invariantOf(String sql) {
        JsonObject inner = JsonObject.empty().with("expression", JsonValue.of(sql));
        return JsonValue.of(
                JsonObject.empty().with("expression", JsonValue.of(inner)).toString());
    }

    /** The SQL with each column as its physical path and its type. It survives a rename, but not a new column of the same name. */
    public String meaningIn(TableDefinition table) {
        return new SqlText(sql)
                .rewrite(
                        table,
                        field -> Optional.of(field.physicalPath()
                                + (TypeKind.of(field.type()) == TypeKind.COMPLEX ? "" : ":" + field.type())));
    }
}

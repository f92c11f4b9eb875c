package dev.deltalog.runtime.internal.protocol.rules;

import static dev.deltalog.runtime.internal.protocol.rules.Rule.onTable;
import static dev.deltalog.runtime.internal.protocol.rules.Rule.overOldFiles;

import dev.deltalog.model.JsonValue;
import dev.deltalog.model.types.PrimitiveType;
import dev.deltalog.runtime.internal.protocol.FieldKeys;
import dev.deltalog.runtime.internal.protocol.SchemaField;
import dev.deltalog.runtime.internal.protocol.SqlText;
import java.util.List;
import java.util.Optional;

/** Default values of columns. */
public final class ColumnDefaultRules implements FeatureRules {

    @Override
    public List<Rule> rules() {
        return List.of(
                onTable(
                        "default-definition",
                        "A default is a string of SQL that names no column. A generated column has none, and that of a variant is `NULL`.",
                        table -> table.fields()
                                .filter(field -> field.has(FieldKeys.CURRENT_DEFAULT) && !isValid(field))
                                .map(
                                        field -> "the default of " + field
                                                + " must be a string of SQL that names no column, such as \"'text'\" or \"42\". A generated column has none, and that of a variant is NULL")),
                overOldFiles(
                        "default-on-new-column",
                        "A column is added first, and gets its default in a later commit, because existing rows read as null.",
                        diff -> diff.added()
                                .filter(field -> field.has(FieldKeys.CURRENT_DEFAULT))
                                .map(field -> "the new " + field + " has a default, which a later commit may set")));
    }

    static Optional<String> sqlOf(SchemaField field) {
        return field.get(FieldKeys.CURRENT_DEFAULT).flatMap(JsonValue::asString).map(String::strip);
    }

    private static boolean isValid(SchemaField field) {
        return !field.has(FieldKeys.GENERATION_EXPRESSION)
                && sqlOf(field)
                        .filter(sql -> !sql.isEmpty()
                                && new SqlText(sql).references().stream().noneMatch(SqlText.Reference::isCertain))
                        .filter(sql -> field.type() != PrimitiveType.VARIANT || sql.equalsIgnoreCase("null"))
                        .isPresent();
    }
}

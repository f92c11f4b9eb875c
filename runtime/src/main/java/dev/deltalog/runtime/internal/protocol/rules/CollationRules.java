package dev.deltalog.runtime.internal.protocol.rules;

import static dev.deltalog.runtime.internal.protocol.rules.Rule.onTable;

import dev.deltalog.model.JsonValue;
import dev.deltalog.model.types.DataType;
import dev.deltalog.model.types.PrimitiveType;
import dev.deltalog.runtime.internal.protocol.FieldKeys;
import dev.deltalog.runtime.internal.protocol.SchemaField;
import java.util.List;
import java.util.Map;

/** Collated strings. */
public final class CollationRules implements FeatureRules {

    @Override
    public List<Rule> rules() {
        return List.of(
                onTable(
                        "collation-definition",
                        "`__COLLATIONS` maps the path of a string in the field to an identifier such as `spark.UTF8_LCASE`.",
                        table -> table.fields()
                                .filter(field -> field.has(FieldKeys.COLLATIONS) && !isValid(field))
                                .map(
                                        field -> FieldKeys.COLLATIONS + " of " + field
                                                + " must map the path of a string in that field to an identifier such as spark.UTF8_LCASE")));
    }

    @Override
    public List<String> callerDuties() {
        return List.of(
                "`minValues` and `maxValues` of a collated column are in binary order. Others go in `statsWithCollation`.");
    }

    private static boolean isValid(SchemaField field) {
        Map<String, DataType> types = field.typesByStep();
        // A path starts with the field's name, which a rename may have changed since.
        return field.get(FieldKeys.COLLATIONS)
                .flatMap(JsonValue::asObject)
                .filter(collations -> collations.asMap().entrySet().stream()
                        .allMatch(collation -> collation
                                        .getValue()
                                        .asString()
                                        .filter(identifier -> identifier.contains("."))
                                        .isPresent()
                                && types.entrySet().stream()
                                        .anyMatch(type -> type.getValue() == PrimitiveType.STRING
                                                && collation.getKey().endsWith(type.getKey()))))
                .isPresent();
    }
}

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
                        "`__COLLATIONS` maps the path of a string in the field to an identifier of `spark` or `icu` without a version, such as `spark.UTF8_LCASE`. The path starts with the field's name, and follows a rename.",
                        table -> table.fields()
                                .filter(field -> field.has(FieldKeys.COLLATIONS) && !isValid(field))
                                .map(
                                        field -> FieldKeys.COLLATIONS + " of " + field
                                                + " must map the path of a string in that field to an identifier such as spark.UTF8_LCASE")));
    }

    @Override
    public List<String> callerDuties() {
        return List.of(
                "`minValues` and `maxValues` of a collated column are in binary order. Others go in `statsWithCollation`.",
                "A collation is one that its provider has, and a new schema keeps the collations of the old one.");
    }

    private static boolean isValid(SchemaField field) {
        Map<String, DataType> types = field.typesByStep();

        return field.get(FieldKeys.COLLATIONS)
                .flatMap(JsonValue::asObject)
                .filter(collations -> collations.asMap().entrySet().stream()
                        .allMatch(collation -> collation
                                        .getValue()
                                        .asString()
                                        .filter(identifier -> identifier.matches("(?i)(spark|icu)\\.[^.]+"))
                                        .isPresent()
                                && types.entrySet().stream()
                                        .anyMatch(type -> type.getValue() == PrimitiveType.STRING
                                                && collation
                                                        .getKey()
                                                        .equals(field.field().getName() + type.getKey()))))
                .isPresent();
    }
}

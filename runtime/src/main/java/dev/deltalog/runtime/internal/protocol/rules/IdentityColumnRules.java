package dev.deltalog.runtime.internal.protocol.rules;

import static dev.deltalog.runtime.internal.protocol.rules.Rule.onTable;
import static dev.deltalog.runtime.internal.protocol.rules.Rule.overOldFiles;

import dev.deltalog.model.JsonValue;
import dev.deltalog.model.types.PrimitiveType;
import dev.deltalog.runtime.internal.protocol.FieldKeys;
import dev.deltalog.runtime.internal.protocol.SchemaDiff;
import dev.deltalog.runtime.internal.protocol.SchemaField;
import dev.deltalog.runtime.internal.protocol.TableDefinition;
import java.util.List;
import java.util.Optional;

/** Identity columns. */
public final class IdentityColumnRules implements FeatureRules {
    private static final List<String> DEFINITION =
            List.of(FieldKeys.IDENTITY_START, FieldKeys.IDENTITY_STEP, FieldKeys.IDENTITY_ALLOWS_INSERT);

    @Override
    public List<Rule> rules() {
        return List.of(
                onTable(
                        "identity-definition",
                        "An identity column is a top-level `long` with a start, a step other than 0 and `allowExplicitInsert`. Its high-water mark is a whole number. It is neither generated nor a partition column, and has no default.",
                        table -> table.fields()
                                .filter(field -> isIdentity(field) && !isWellDefined(field, table))
                                .map(
                                        field -> "identity " + field + " must be a top-level long with " + DEFINITION
                                                + ", a step other than 0 and a whole number as any high-water mark, and cannot be generated, partitioned by or given a default")),
                overOldFiles(
                        "identity-unchanged",
                        "Over existing files, no column becomes an identity column, and none changes its start, its step or `allowExplicitInsert`.",
                        diff -> diff.after()
                                .fields()
                                .filter(field -> isIdentity(field)
                                        && diff.before()
                                                .atPhysicalPath(field.physicalPath())
                                                .filter(old -> DEFINITION.stream()
                                                        .allMatch(key ->
                                                                old.get(key).equals(field.get(key))))
                                                .isEmpty())
                                .map(field -> "the identity definition of " + field + " is new or changes")),
                overOldFiles(
                        "identity-high-water-mark",
                        "Over existing files, the high-water mark of an identity column neither moves back nor goes away. Values would be generated twice.",
                        diff -> diff.kept()
                                .filter(kept -> isIdentity(kept.after()) && movesBack(kept))
                                .map(kept -> "the high-water mark of identity " + kept.after()
                                        + " moves back, so values may be generated twice")));
    }

    @Override
    public List<String> callerDuties() {
        return List.of(
                "Unless `allowExplicitInsert` is true, no row brings its own value. A generated value never overflows.");
    }

    private static boolean isIdentity(SchemaField field) {
        return DEFINITION.stream().anyMatch(field::has);
    }

    private static boolean isWellDefined(SchemaField field, TableDefinition table) {
        return field.parent() == null
                && field.type() == PrimitiveType.LONG
                && number(field, FieldKeys.IDENTITY_START).isPresent()
                && number(field, FieldKeys.IDENTITY_STEP).orElse(0L) != 0
                && field.get(FieldKeys.IDENTITY_ALLOWS_INSERT)
                        .flatMap(JsonValue::asBoolean)
                        .isPresent()
                && field.has(FieldKeys.IDENTITY_HIGH_WATER_MARK)
                        == number(field, FieldKeys.IDENTITY_HIGH_WATER_MARK).isPresent()
                && !field.has(FieldKeys.GENERATION_EXPRESSION)
                && !field.has(FieldKeys.CURRENT_DEFAULT)
                && !table.isPartitionColumn(field);
    }

    /** Whether the high-water mark goes away, or moves against the step. */
    public static boolean movesBack(SchemaDiff.Kept column) {
        int direction =
                Long.signum(number(column.after(), FieldKeys.IDENTITY_STEP).orElse(1L));
        Optional<Long> now = number(column.after(), FieldKeys.IDENTITY_HIGH_WATER_MARK);
        return number(column.before(), FieldKeys.IDENTITY_HIGH_WATER_MARK)
                .filter(old -> now.isEmpty() || now.get().compareTo(old) * direction < 0)
                .isPresent();
    }

    private static Optional<Long> number(SchemaField field, String key) {
        return field.get(key).flatMap(JsonValue::asLong);
    }
}

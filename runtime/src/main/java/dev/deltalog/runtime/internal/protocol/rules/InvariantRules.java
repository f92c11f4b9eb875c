package dev.deltalog.runtime.internal.protocol.rules;

import static dev.deltalog.runtime.internal.protocol.rules.Rule.onTable;

import dev.deltalog.runtime.internal.protocol.Feature;
import dev.deltalog.runtime.internal.protocol.FieldKeys;
import dev.deltalog.runtime.internal.protocol.ProtocolSupport;
import dev.deltalog.runtime.internal.protocol.RowExpression;
import dev.deltalog.runtime.internal.protocol.SchemaField;
import dev.deltalog.runtime.internal.protocol.TableDefinition;
import java.util.List;
import java.util.stream.Stream;

/** Column invariants. Delta Spark counts {@code NOT NULL} as one. */
public final class InvariantRules implements FeatureRules {

    @Override
    public List<Rule> rules() {
        return List.of(
                onTable(
                        "not-null-needs-invariants",
                        "A `NOT NULL` column needs the feature `invariants`. Delta Spark cannot open the table otherwise.",
                        InvariantRules::notNullWithoutFeature),
                onTable(
                        "invariant-syntax",
                        "`delta.invariants` is a string of JSON with its SQL at `expression.expression`.",
                        table -> table.fields()
                                .filter(field -> field.has(FieldKeys.INVARIANTS)
                                        && RowExpression.invariantSql(field)
                                                .filter(sql -> !sql.isBlank())
                                                .isEmpty())
                                .map(field -> "the invariant of " + field + " must be a string such as "
                                        + RowExpression.invariantOf("x > 0"))),
                ColumnReferences.rule("invariant-columns", "An invariant", RowExpression::invariants));
    }

    @Override
    public List<String> callerDuties() {
        return List.of("No row has a null in a `NOT NULL` column.");
    }

    @Override
    public Stream<String> demandsOnRows(TableDefinition table) {
        return RowExpression.invariants(table).map(invariant -> invariant.meaningIn(table));
    }

    public static Stream<SchemaField> notNullColumns(TableDefinition table) {
        return table.fields().filter(field -> !field.field().isNullable());
    }

    private static Stream<String> notNullWithoutFeature(TableDefinition table) {
        return notNullColumns(table)
                .filter(unused -> !table.supports(Feature.INVARIANTS))
                .map(field -> field + " is not nullable, so it "
                        + ProtocolSupport.describeLack(Feature.INVARIANTS, table.protocol()));
    }
}

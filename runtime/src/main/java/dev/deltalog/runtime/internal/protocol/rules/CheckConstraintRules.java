package dev.deltalog.runtime.internal.protocol.rules;

import static dev.deltalog.runtime.internal.protocol.rules.Rule.onTable;

import dev.deltalog.runtime.internal.protocol.RowExpression;
import dev.deltalog.runtime.internal.protocol.TableDefinition;
import dev.deltalog.runtime.internal.protocol.TableProperty;
import java.util.List;
import java.util.stream.Stream;

/** Check constraints. Their SQL is never evaluated here. */
public final class CheckConstraintRules implements FeatureRules {

    @Override
    public List<Rule> rules() {
        return List.of(
                onTable(
                        "constraint-syntax",
                        "A check constraint has a name and an expression.",
                        table -> TableProperty.CONSTRAINTS.members(table.metadata()).entrySet().stream()
                                .filter(constraint -> constraint.getKey().isBlank()
                                        || constraint.getValue().isBlank())
                                .map(constraint ->
                                        "constraint '" + constraint.getKey() + "' needs a name and an expression")),
                ColumnReferences.rule("constraint-columns", "A check constraint", RowExpression::constraints));
    }

    @Override
    public List<String> callerDuties() {
        return List.of("A constraint is valid SQL, deterministic, and of type boolean.");
    }

    @Override
    public Stream<String> demandsOnRows(TableDefinition table) {
        return RowExpression.constraints(table).map(constraint -> constraint.meaningIn(table));
    }
}

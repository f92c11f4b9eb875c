package dev.deltalog.runtime.internal.protocol.rules;

import static dev.deltalog.runtime.internal.protocol.rules.Rule.onChange;
import static dev.deltalog.runtime.internal.protocol.rules.Rule.onTable;

import dev.deltalog.model.types.PrimitiveType;
import dev.deltalog.runtime.internal.protocol.FieldKeys;
import dev.deltalog.runtime.internal.protocol.RowExpression;
import dev.deltalog.runtime.internal.protocol.SchemaDiff;
import dev.deltalog.runtime.internal.protocol.SqlText;
import dev.deltalog.runtime.internal.protocol.TableDefinition;
import java.util.List;
import java.util.stream.Stream;

/** Generated columns. Their SQL is never evaluated here. */
public final class GeneratedColumnRules implements FeatureRules {

    @Override
    public List<Rule> rules() {
        return List.of(
                onTable(
                        "generated-column-definition",
                        "A generated column has a SQL expression, and is not a variant.",
                        table -> table.fields()
                                .filter(field -> field.has(FieldKeys.GENERATION_EXPRESSION))
                                .filter(field -> field.type() == PrimitiveType.VARIANT
                                        || RowExpression.generationSql(field)
                                                .filter(sql -> !sql.isBlank())
                                                .isEmpty())
                                .map(field -> "generated " + field
                                        + " needs an expression as a string, and a type other than variant")),
                ColumnReferences.rule("generated-column-columns", "A generation expression", RowExpression::generated),
                onTable(
                        "generated-column-sources",
                        "A generation expression uses no generated or identity column.",
                        table -> RowExpression.generated(table)
                                .flatMap(expression -> generatedSources(expression, table))),
                onChange(
                        "generated-column-type",
                        "A generated column keeps its type, unless its expression or the type of another column changes too.",
                        GeneratedColumnRules::loneTypeChanges),
                onTable(
                        "generated-column-functions",
                        "A generation expression calls only the deterministic functions that Delta Spark allows there.",
                        table -> RowExpression.generated(table)
                                .flatMap(expression -> new SqlText(expression.sql())
                                        .functions().stream()
                                                .filter(function -> !GenerationFunctions.contains(function))
                                                .map(function -> expression.owner() + " uses " + function
                                                        + ", which Delta Spark does not allow there"))));
    }

    @Override
    public List<String> callerDuties() {
        return List.of("A generation expression is valid SQL, and its result has the column's type.");
    }

    @Override
    public Stream<String> demandsOnRows(TableDefinition table) {
        return table.fields()
                .flatMap(field -> RowExpression.generationSql(field)
                        .map(sql -> field.physicalPath() + new RowExpression(field.toString(), sql).meaningIn(table))
                        .stream());
    }

    /** Spark writes to a table only while each generated column has exactly the type of its expression. */
    private static Stream<String> loneTypeChanges(SchemaDiff diff) {
        if (diff.typeChanges().anyMatch(change -> !change.field().has(FieldKeys.GENERATION_EXPRESSION))) {
            return Stream.empty();
        }
        return diff.kept()
                .filter(kept ->
                        RowExpression.generationSql(kept.before()).equals(RowExpression.generationSql(kept.after())))
                .flatMap(SchemaDiff.Kept::typeChanges)
                .filter(change -> change.field().has(FieldKeys.GENERATION_EXPRESSION))
                .map(change -> "generated " + change + ", but its expression stays");
    }

    private static Stream<String> generatedSources(RowExpression expression, TableDefinition table) {
        return new SqlText(expression.sql())
                .references().stream()
                        .filter(SqlText.Reference::isCertain)
                        .flatMap(reference -> table.resolve(reference.names()).stream())
                        .filter(source ->
                                source.has(FieldKeys.GENERATION_EXPRESSION) || source.has(FieldKeys.IDENTITY_START))
                        .map(source -> expression.owner() + " uses " + source + ", which is generated itself");
    }
}

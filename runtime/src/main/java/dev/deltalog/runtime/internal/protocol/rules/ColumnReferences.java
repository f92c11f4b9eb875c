package dev.deltalog.runtime.internal.protocol.rules;

import static dev.deltalog.runtime.internal.protocol.rules.Rule.onInput;

import dev.deltalog.runtime.internal.protocol.RowExpression;
import dev.deltalog.runtime.internal.protocol.SchemaDiff;
import dev.deltalog.runtime.internal.protocol.SchemaField;
import dev.deltalog.runtime.internal.protocol.SqlText;
import dev.deltalog.runtime.internal.protocol.TableDefinition;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The rule that constraints, invariants and generated columns share: their SQL names only columns that exist. */
final class ColumnReferences {
    private ColumnReferences() {}

    static Rule rule(String name, String subject, Function<TableDefinition, Stream<RowExpression>> expressions) {
        return onInput(
                name,
                subject
                        + " names only columns that exist. It follows a rename, and keeps its columns from being dropped.",
                commit -> {
                    if (!commit.changesDefinition()) {
                        return Stream.empty();
                    }
                    // An expression that only followed a rename has new text, but its old meaning.
                    Set<String> old = commit.before().stream()
                            .flatMap(before -> expressions
                                    .apply(before)
                                    .flatMap(expression -> Stream.of(expression.sql(), expression.meaningIn(before))))
                            .collect(Collectors.toSet());
                    return expressions
                            .apply(commit.after())
                            .flatMap(expression -> breaches(
                                    expression,
                                    old.contains(expression.sql())
                                            || old.contains(expression.meaningIn(commit.after())),
                                    commit));
                });
    }

    private static Stream<String> breaches(RowExpression expression, boolean isInherited, ProposedCommit commit) {
        List<SqlText.Reference> references = new SqlText(expression.sql()).references();
        return references.stream()
                .filter(reference -> isBroken(reference, isInherited, commit))
                .map(
                        reference -> expression.owner() + " uses '" + String.join(".", reference.names()) + "' in "
                                + expression.sql()
                                + ", but the table would have no such column. Change or remove the expression in the same commit");
    }

    private static boolean isBroken(SqlText.Reference reference, boolean isInherited, ProposedCommit commit) {
        Optional<SchemaField> column = commit.after().resolve(reference.names());
        boolean wasBroken = isInherited
                && commit.before()
                        .flatMap(before -> before.resolve(reference.names()))
                        .isEmpty();
        if (reference.isCertain() && column.isEmpty()) {
            return !wasBroken;
        }
        // A rename cannot follow a name that may be no column, or that leads into a collection, so it is refused.
        List<String> unresolved = reference
                .names()
                .subList(
                        reference.isCertain() ? column.orElseThrow().path().size() : 0,
                        reference.names().size());
        return isInherited
                && commit.change().stream()
                        .flatMap(ColumnReferences::lostNames)
                        .anyMatch(lost -> unresolved.stream().anyMatch(lost::equalsIgnoreCase));
    }

    private static Stream<String> lostNames(SchemaDiff diff) {
        return Stream.concat(
                        diff.dropped(),
                        diff.kept().filter(SchemaDiff.Kept::isRenamed).map(SchemaDiff.Kept::before))
                .map(field -> field.field().getName());
    }
}

package dev.deltalog.cli;

import dev.deltalog.runtime.expressions.Expression;
import dev.deltalog.runtime.expressions.Expressions;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The option that narrows a command to some of the table's files. */
class WhereOption {
    @Option(
            names = "--where",
            order = 1,
            paramLabel = "SQL",
            description = "A condition on the columns. Files that the log rules out are skipped.")
    @Nullable
    String where;

    final Optional<Expression> condition() {
        return Optional.ofNullable(where).map(Expressions::parse);
    }
}

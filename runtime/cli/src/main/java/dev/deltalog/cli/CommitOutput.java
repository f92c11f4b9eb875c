package dev.deltalog.cli;

import dev.deltalog.cli.internal.json.CommitLine;
import dev.deltalog.cli.internal.json.CommitLineJson;
import dev.deltalog.runtime.CommitResult;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * What a command prints of its one commit.
 *
 * @param result empty after a dry run
 * @param ownWarnings the command's, beside those of the commit
 */
record CommitOutput(TableAddress table, String operation, Optional<CommitResult> result, List<String> ownWarnings) {
    void print(boolean json, Terminal terminal) {
        Warnings.print(ownWarnings, terminal);
        result.ifPresent(committed -> Warnings.print(committed, terminal));
        if (json) {
            CommitLine line = CommitLine.builder()
                    .applied(result.isPresent())
                    .version(result.map(CommitResult::getVersion))
                    .operation(operation)
                    .attempts(result.map(CommitResult::getAttempts).orElse(0))
                    .warnings(Stream.concat(
                                    ownWarnings.stream(),
                                    result.stream().flatMap(committed -> committed.getWarnings().stream()))
                            .toList())
                    .build();
            JsonPrinter.print(terminal, CommitLineJson.toJson(line), result);
        } else {
            terminal.line(result.map(committed -> "Committed version " + committed.getVersion() + " of ")
                            .orElse("Would commit to ")
                    + table + ": " + operation + ".");
        }
    }
}

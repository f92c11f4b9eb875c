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
 * @param ownWarnings the command's, beside those of the commit
 */
record CommitOutput(TableAddress table, String operation, CommitResult result, List<String> ownWarnings) {
    void print(boolean json, Terminal terminal) {
        Warnings.print(ownWarnings, terminal);
        Warnings.print(result, terminal);
        if (json) {
            CommitLine line = CommitLine.builder()
                    .version(result.getVersion())
                    .operation(operation)
                    .attempts(result.getAttempts())
                    .warnings(Stream.concat(ownWarnings.stream(), result.getWarnings().stream())
                            .toList())
                    .build();
            JsonPrinter.print(terminal, CommitLineJson.toJson(line), Optional.of(result));
        } else {
            terminal.line("Committed version " + result.getVersion() + " of " + table + ": " + operation + ".");
        }
    }
}

package dev.deltalog.cli;

import dev.deltalog.model.JsonValue;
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
        ownWarnings.forEach(warning -> terminal.error("warning: " + warning));
        Warnings.print(result, terminal);
        if (json) {
            new JsonLine()
                    .put("version", result.getVersion())
                    .put("operation", operation)
                    .put("attempts", result.getAttempts())
                    .put(
                            "warnings",
                            Stream.concat(ownWarnings.stream(), result.getWarnings().stream())
                                    .toList(),
                            JsonValue::of)
                    .putUpkeep(Optional.of(result))
                    .printTo(terminal);
        } else {
            terminal.line("Committed version " + result.getVersion() + " of " + table + ": " + operation + ".");
        }
    }
}

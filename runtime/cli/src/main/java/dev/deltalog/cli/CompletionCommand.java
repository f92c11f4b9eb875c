package dev.deltalog.cli;

import picocli.AutoComplete;
import picocli.CommandLine.Command;

@Command(
        name = "completion",
        header = "Print a script that completes commands and options in Bash and Zsh.",
        footer = "  source <(deltalog completion)")
final class CompletionCommand extends Subcommand {
    @Override
    void run(Terminal terminal) {
        AutoComplete.bash("deltalog", spec().root().commandLine())
                .lines()
                // This line would keep the shell from completing a table's path.
                .filter(line -> !line.contains("compopt +o default"))
                .forEach(terminal::line);
    }
}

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
        AutoComplete.bash("deltalog", spec().root().commandLine()).lines().forEach(terminal::line);
    }
}

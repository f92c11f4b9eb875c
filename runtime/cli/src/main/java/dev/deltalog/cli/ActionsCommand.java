package dev.deltalog.cli;

import dev.deltalog.model.ActionJson;
import dev.deltalog.model.SingleAction;
import dev.deltalog.runtime.Commit;
import java.lang.annotation.Target;
import java.util.function.Consumer;
import java.util.stream.Stream;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

@Command(
        name = "actions",
        header = "Print the actions of a table's commits, or of one log file.",
        description =
                "It prints every commit, unless one version is asked for. With --json, each action is a line as in a commit file.",
        footer = {
            "  deltalog actions docs/examples/orders --version 3",
            "  deltalog actions orders/_delta_log/00000000000000000010.checkpoint.parquet",
            "  zcat commit.json.gz | deltalog actions - --json"
        })
final class ActionsCommand extends TravelCommand {
    @Parameters(paramLabel = "SOURCE", description = "A table, a JSON or Parquet log file, or - for standard input.")
    String source = "";

    @Override
    boolean readsOnlyTheLog() {
        return true;
    }

    @Override
    void execute(Terminal terminal) {
        if (!catalog.isGiven() && ActionSources.isFile(source)) {
            printFile(terminal);
        } else {
            printTable(terminal);
        }
    }

    private void printFile(Terminal terminal) {
        if (travel.isGiven()) {
            throw wrongUsage("--version and --timestamp need a table, but " + source + " is one file");
        }
        try (TextTable table = new TextTable(terminal, "ACTION", "SUMMARY")) {
            print(
                    ActionSources.file(source, configuration(), terminal),
                    terminal,
                    line -> table.row(Summaries.kind(line), Summaries.of(line)));
        }
    }

    private void printTable(Terminal terminal) {
        Target target = open(source);
        try (TextTable table = new TextTable(terminal, ">VERSION", "ACTION", "SUMMARY");
                Stream<Commit> commits = ActionSources.commits(target.log(), target.version(), target.version())) {
            commits.forEach(commit -> {
                String number = Long.toString(commit.getVersion());
                print(commit.lines(), terminal, line -> table.row(number, Summaries.kind(line), Summaries.of(line)));
            });
        }
    }

    private void print(Stream<SingleAction> lines, Terminal terminal, Consumer<SingleAction> asRow) {
        try (lines) {
            lines.forEach(json ? line -> terminal.line(ActionJson.write(line)) : asRow);
        }
    }
}

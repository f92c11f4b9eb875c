package dev.deltalog.cli;

import dev.deltalog.model.ActionJson;
import dev.deltalog.model.JsonValue;
import dev.deltalog.model.SingleAction;
import dev.deltalog.runtime.Commit;
import java.time.Instant;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "changes",
        header = "Print what each commit of a range changed, oldest first.",
        description =
                "--version or --timestamp also sets the end of the range. With --json, each action is a line with its version and timestamp.",
        footer = {
            "  deltalog changes docs/examples/orders --from 2 --to 3",
            "  deltalog changes docs/examples/orders --since 2025-03-04 --json"
        })
final class ChangesCommand extends TravelCommand {
    @Parameters(paramLabel = "TABLE", description = TABLE_AT)
    String table = "";

    @Option(
            names = "--from",
            order = 1,
            paramLabel = "N",
            converter = Converters.Count.class,
            description = "The first version. By default, the oldest commit that is still in the log.")
    @Nullable
    Long from;

    @Option(
            names = "--since",
            order = 2,
            paramLabel = "TIME",
            converter = Converters.Time.class,
            description = "Start at the first commit at or after this time.")
    @Nullable
    Instant since;

    @Option(
            names = "--to",
            order = 3,
            paramLabel = "N",
            converter = Converters.Count.class,
            description = "The last version. By default, the newest.")
    @Nullable
    Long to;

    private boolean printedAny;

    @Override
    void execute(Terminal terminal) {
        Target target = open(table);
        if ((from != null && since != null) || (to != null && target.version().isPresent())) {
            throw wrongUsage("Give the range only one start and one end");
        }
        if (from != null && to != null && to < from) {
            throw wrongUsage("--to " + to + " is before --from " + from);
        }
        Optional<Long> first = since == null
                ? Optional.ofNullable(from)
                : Optional.of(target.log().versionAtOrAfter(since));
        try (Stream<Commit> commits = ActionSources.commits(
                target.log(), first, Optional.ofNullable(to).or(target::version))) {
            commits.forEach(json ? commit -> printJson(commit, terminal) : commit -> print(commit, terminal));
        }
    }

    private static void printJson(Commit commit, Terminal terminal) {
        String timestamp = Text.time(commit.getTimestamp());
        try (Stream<SingleAction> lines = commit.lines()) {
            lines.forEach(line -> new JsonLine()
                    .put("version", commit.getVersion())
                    .put("timestamp", timestamp)
                    .put("action", JsonValue.parse(ActionJson.write(line)))
                    .printTo(terminal));
        }
    }

    private void print(Commit commit, Terminal terminal) {
        if (printedAny) {
            terminal.blankLine();
        }
        printedAny = true;
        String operation = commit.getCommitInfo().map(Summaries::operation).orElse("");
        terminal.heading(("Version " + commit.getVersion() + "  " + Text.time(commit.getTimestamp()) + "  " + operation)
                .strip());
        try (TextTable rows = new TextTable(terminal, "", "").indented();
                Stream<SingleAction> lines = commit.lines()) {
            lines.filter(line -> line.getCommitInfo().isEmpty()
                            || !line.getUnknownFields().isEmpty())
                    .forEach(line -> rows.row(sign(line) + Summaries.kind(line), Summaries.of(line)));
        }
    }

    private static String sign(SingleAction line) {
        return line.getAdd().isPresent() ? "+ " : line.getRemove().isPresent() ? "- " : "  ";
    }
}

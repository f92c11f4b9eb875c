package dev.deltalog.cli;

import dev.deltalog.model.CommitInfo;
import dev.deltalog.runtime.Commit;
import java.util.Optional;
import java.util.stream.Stream;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "history",
        header = "List a table's commits, newest first.",
        footer = {
            "  deltalog history docs/examples/orders --limit 3",
            "  deltalog history docs/examples/orders@v2 --json"
        })
final class HistoryCommand extends TravelCommand {
    @Parameters(paramLabel = "TABLE", description = TABLE_AT)
    String table = "";

    @Option(
            names = {"-n", "--limit"},
            order = 1,
            paramLabel = "N",
            converter = Converters.Count.class,
            description = "Stop after this many commits.")
    long limit = Long.MAX_VALUE;

    @Override
    void execute(Terminal terminal) {
        Target target = open(table);
        // Refuses a version that has no commit, and names those that do.
        target.version().ifPresent(start -> target.log().changes(start, start).close());
        long newest = target.version().orElse(Long.MAX_VALUE);
        try (TextTable rows = new TextTable(terminal, ">VERSION", "TIMESTAMP", "OPERATION", "ENGINE", "PARAMETERS");
                Stream<Commit> commits = target.log().history()) {
            commits.filter(commit -> commit.getVersion() <= newest)
                    .limit(limit)
                    .forEach(json ? commit -> toJson(commit).printTo(terminal) : commit -> addRow(commit, rows));
        }
    }

    private static JsonLine toJson(Commit commit) {
        return new JsonLine()
                .put("version", commit.getVersion())
                .put("timestamp", Text.time(commit.getTimestamp()))
                .put("commitInfo", commit.getCommitInfo(), JsonLine::bodyOf);
    }

    private static void addRow(Commit commit, TextTable rows) {
        Optional<CommitInfo> info = commit.getCommitInfo();
        rows.row(
                Long.toString(commit.getVersion()),
                Text.time(commit.getTimestamp()),
                info.flatMap(CommitInfo::getOperation).map(Summaries::brief).orElse("-"),
                info.flatMap(CommitInfo::getEngineInfo).map(Summaries::brief).orElse("-"),
                info.flatMap(CommitInfo::getOperationParameters)
                        .map(Summaries::members)
                        .orElse(""));
    }
}

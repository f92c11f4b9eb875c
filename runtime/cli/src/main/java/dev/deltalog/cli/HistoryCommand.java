package dev.deltalog.cli;

import dev.deltalog.cli.internal.json.HistoryLine;
import dev.deltalog.cli.internal.json.HistoryLineJson;
import dev.deltalog.model.ActionJson;
import dev.deltalog.model.CommitInfo;
import dev.deltalog.model.FileAction;
import dev.deltalog.model.JsonValue;
import dev.deltalog.runtime.Commit;
import java.lang.annotation.Target;
import java.time.Instant;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "history",
        header = "List a table's commits, newest first.",
        footer = {
            "  deltalog history docs/examples/orders --limit 3",
            "  deltalog history docs/examples/orders@v2 --json",
            "  deltalog history docs/examples/orders --file part-00006.parquet"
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

    @Option(
            names = "--since",
            order = 2,
            paramLabel = "TIME",
            converter = Converters.Time.class,
            description = "Stop at this time, which may also be 24h, 7d or yesterday.")
    @Nullable
    Instant since;

    @Option(
            names = "--file",
            order = 3,
            paramLabel = "PATH",
            description = "List only the commits that added or removed this data file. A bare name will do.")
    @Nullable
    String file;

    @Override
    boolean readsOnlyTheLog() {
        return true;
    }

    @Override
    void execute(Terminal terminal) {
        if (file != null && file.isBlank()) {
            throw wrongUsage("--file needs the path or the name of a data file");
        }
        Target target = open(table);
        // Refuses a version that has no commit, and names those that do.
        target.version().ifPresent(start -> target.log().changes(start, start).close());
        long newest = target.version().orElse(Long.MAX_VALUE);
        long oldest = since == null ? 0 : Since.firstSurvivingVersion(target.log(), since, terminal);
        try (Stream<Commit> history = target.log().history()) {
            Stream<Commit> commits = history.filter(commit -> commit.getVersion() <= newest)
                    .takeWhile(commit -> commit.getVersion() >= oldest);
            if (file == null) {
                print(commits.limit(limit), terminal);
            } else {
                printChanges(commits.iterator(), new NamedFile(target.log().getTableRoot(), file), terminal);
            }
        }
    }

    private void print(Stream<Commit> commits, Terminal terminal) {
        try (TextTable rows = new TextTable(terminal, ">VERSION", "TIMESTAMP", "OPERATION", "ENGINE", "PARAMETERS")) {
            commits.forEach(json ? commit -> print(toJson(commit), terminal) : commit -> addRow(commit, rows));
        }
    }

    private void printChanges(Iterator<Commit> commits, NamedFile named, Terminal terminal) {
        long found = 0;
        try (TextTable rows = new TextTable(terminal, ">VERSION", "TIMESTAMP", "OPERATION", "CHANGE", "PATH")) {
            while (found < limit && commits.hasNext()) {
                Commit commit = commits.next();
                List<FileAction> actions = named.actionsIn(commit);
                found += actions.isEmpty() ? 0 : 1;
                if (!json) {
                    actions.stream()
                            .collect(Collectors.groupingBy(FileAction::decodedPath, TreeMap::new, Collectors.toList()))
                            .forEach((path, ofPath) -> rows.row(
                                    Long.toString(commit.getVersion()),
                                    Text.time(commit.getTimestamp()),
                                    operation(commit),
                                    NamedFile.describe(ofPath),
                                    path));
                } else if (!actions.isEmpty()) {
                    print(
                            toJson(commit)
                                    .actions(actions.stream()
                                            .map(action -> JsonValue.parse(ActionJson.write(action)))
                                            .toList()),
                            terminal);
                }
            }
        }
        if (found == 0 && limit > 0) {
            terminal.error("warning: none of the commits that were searched adds or removes " + file
                    + ". Older ones may have been cleaned up");
        }
    }

    private static String operation(Commit commit) {
        return commit.getCommitInfo()
                .flatMap(CommitInfo::getOperation)
                .map(Summaries::brief)
                .orElse("-");
    }

    private static void print(HistoryLine.Builder line, Terminal terminal) {
        JsonPrinter.print(terminal, HistoryLineJson.toJson(line.build()));
    }

    private static HistoryLine.Builder toJson(Commit commit) {
        return HistoryLine.builder()
                .version(commit.getVersion())
                .timestamp(Text.time(commit.getTimestamp()))
                .commitInfo(commit.getCommitInfo());
    }

    private static void addRow(Commit commit, TextTable rows) {
        Optional<CommitInfo> info = commit.getCommitInfo();
        rows.row(
                Long.toString(commit.getVersion()),
                Text.time(commit.getTimestamp()),
                operation(commit),
                info.flatMap(CommitInfo::getEngineInfo).map(Summaries::brief).orElse("-"),
                info.flatMap(CommitInfo::getOperationParameters)
                        .map(Summaries::members)
                        .orElse(""));
    }
}

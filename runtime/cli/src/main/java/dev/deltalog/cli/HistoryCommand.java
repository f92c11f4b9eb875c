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
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Locale;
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
        description =
                "ROWS and FILES count those added (+), removed (-) and updated (~). A count that the commit does not give is a ?.",
        footer = {
            "  deltalog history docs/examples/orders --limit 3",
            "  deltalog history docs/examples/orders@v2 --json",
            "  deltalog history docs/examples/orders --operation DELETE,MERGE",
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

    @Option(
            names = "--operation",
            order = 4,
            split = ",",
            paramLabel = "NAME",
            description = "List only these operations, such as DELETE or MERGE.")
    List<String> operations = new ArrayList<>();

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
                    .takeWhile(commit -> commit.getVersion() >= oldest)
                    .filter(this::hasOperation);
            if (file == null) {
                print(commits.limit(limit).iterator(), terminal);
            } else {
                printChanges(commits.iterator(), new NamedFile(target.log().getTableRoot(), file), terminal);
            }
        }
    }

    private void print(Iterator<Commit> commits, Terminal terminal) {
        if (!operations.isEmpty() && limit > 0 && !commits.hasNext()) {
            terminal.error("warning: none of the commits that were searched has the operation "
                    + String.join(" or ", operations));
        }
        try (TextTable rows =
                new TextTable(terminal, ">VERSION", "TIMESTAMP", "OPERATION", "ROWS", "FILES", "BY", "PARAMETERS")) {
            commits.forEachRemaining(json ? commit -> print(toJson(commit), terminal) : commit -> addRow(commit, rows));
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
        Optional<CommitEffect> effect = CommitEffect.of(commit);
        return HistoryLine.builder()
                .version(commit.getVersion())
                .timestamp(Text.time(commit.getTimestamp()))
                .commitInfo(commit.getCommitInfo())
                .numAddedFiles(effect.map(CommitEffect::addedFiles))
                .numRemovedFiles(effect.map(CommitEffect::removedFiles))
                .numAddedRows(effect.flatMap(CommitEffect::addedRows))
                .numRemovedRows(effect.flatMap(CommitEffect::removedRows))
                .numUpdatedRows(effect.map(CommitEffect::updatedRows));
    }

    /** The user and the software, as far as the commit names them. */
    private static Optional<String> author(CommitInfo info) {
        return Stream.of(info.getUserName().or(info::getUserId), info.getEngineInfo())
                .flatMap(Optional::stream)
                .map(Summaries::brief)
                .reduce((user, engine) -> user + " with " + engine);
    }

    private boolean hasOperation(Commit commit) {
        Optional<String> logged =
                commit.getCommitInfo().flatMap(CommitInfo::getOperation).map(HistoryCommand::words);
        return operations.isEmpty()
                || operations.stream().map(HistoryCommand::words).anyMatch(one -> logged.equals(Optional.of(one)));
    }

    private static String words(String operation) {
        return Text.strip(operation).replaceAll("[-_" + Text.SPACE + "]+", " ").toUpperCase(Locale.ROOT);
    }

    private static void addRow(Commit commit, TextTable rows) {
        Optional<CommitInfo> info = commit.getCommitInfo();
        Optional<CommitEffect> effect = CommitEffect.of(commit);
        rows.row(
                Long.toString(commit.getVersion()),
                Text.time(commit.getTimestamp()),
                operation(commit),
                effect.map(CommitEffect::rows).orElse("?"),
                effect.map(CommitEffect::files).orElse("?"),
                info.flatMap(HistoryCommand::author).orElse("-"),
                info.flatMap(CommitInfo::getOperationParameters)
                        .map(Summaries::members)
                        .orElse(""));
    }
}

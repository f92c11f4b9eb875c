package dev.deltalog.cli;

import dev.deltalog.model.ActionJson;
import dev.deltalog.model.FileAction;
import dev.deltalog.runtime.DeltaLog;
import dev.deltalog.runtime.Snapshot;
import dev.deltalog.runtime.follow.TableDiff;
import java.lang.annotation.Target;
import java.util.List;
import java.util.Optional;
import java.util.function.LongFunction;
import java.util.stream.Stream;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
        name = "diff",
        header = "Print the net change between two versions: files, rows, schema, properties and features.",
        description =
                "Without a start, it compares the last version with the one before. --version or --timestamp also sets the last version. With --json, the change is printed as actions.",
        footer = {
            "  deltalog diff docs/examples/orders --from 1 --to 3",
            "  deltalog diff docs/examples/orders --since 2025-03-04 --json"
        })
final class DiffCommand extends RangeCommand {
    @Option(
            names = "--from",
            order = 1,
            paramLabel = "N",
            converter = Converters.Version.class,
            description = "The version to compare with. Its own changes are left out, unlike with changes.")
    void setFrom(long version) {
        from = version;
    }

    @Option(
            names = "--compare-files",
            order = 4,
            description = "Read both versions' file lists, and not the commits between. The result is the same.")
    boolean comparesFiles;

    @Override
    boolean readsOnlyTheLog() {
        return true;
    }

    @Override
    void execute(Terminal terminal) {
        Target target = openRange();
        DeltaLog log = target.log();
        Snapshot newer = target.version().map(log::snapshotAt).orElseGet(log::snapshot);
        long start = olderVersion(log, newer.getVersion());
        Snapshot older = log.snapshotAt(Math.max(start, 0));
        if (older.getVersion() > newer.getVersion()) {
            throw wrongUsage("--from " + from + " is after the last version, " + newer.getVersion());
        }
        try (TableDiff diff = start < 0
                ? TableDiff.fromEmpty(older, newer)
                : comparesFiles ? TableDiff.comparingFiles(older, newer) : TableDiff.between(older, newer)) {
            if (json) {
                Stream.of(
                                Stream.of(newer.getProtocol())
                                        .filter(protocol -> !protocol.equals(older.getProtocol())),
                                Stream.of(newer.getMetadata())
                                        .filter(metadata -> !metadata.equals(older.getMetadata())),
                                diff.changes().flatMap(change -> change.actions().stream()))
                        .forEach(actions -> actions.forEach(action -> terminal.line(ActionJson.write(action))));
            } else {
                terminal.heading("From " + (start < 0 ? "an empty table" : "version " + start) + " to version "
                        + newer.getVersion());
                print(diff, terminal);
            }
        }
    }

    /** It is -1 if the range includes the commit that created the table. */
    private long olderVersion(DeltaLog log, long newer) {
        if (from != null) {
            return from;
        }
        return since == null ? newer - 1 : Math.min(Since.firstVersion(log, since) - 1, newer);
    }

    private static void print(TableDiff diff, Terminal terminal) {
        diff.getAlterations().forEach(alteration -> terminal.line("  " + AlterationText.of(alteration)));
        diff.changes().forEach(change -> {
            List<FileAction> actions = change.actions();
            String sign = actions.size() > 1 ? "~" : change.getAdded().isPresent() ? "+" : "-";
            terminal.line("  " + sign + " "
                    + Summaries.of(actions.get(actions.size() - 1).wrap()));
        });
        terminal.blankLine();
        terminal.line(
                "Files: " + Text.number(diff.getAddedFileCount()) + " added, " + Text.number(diff.getRemovedFileCount())
                        + " removed, " + Text.number(diff.getChangedFileCount()) + " with another deletion vector");
        terminal.line("Size: " + signed(diff.getSizeChange(), Text::bytes));
        terminal.line("Rows: " + signed(diff.getRowChange(), Text::number));
    }

    private static String signed(Optional<Long> change, LongFunction<String> format) {
        return change.map(amount -> (amount < 0 ? "-" : "+") + format.apply(Math.abs(amount)))
                .orElse("unknown, as a file lacks that figure");
    }
}

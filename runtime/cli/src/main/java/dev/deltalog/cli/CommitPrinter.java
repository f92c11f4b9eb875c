package dev.deltalog.cli;

import dev.deltalog.cli.internal.json.ChangesLine;
import dev.deltalog.cli.internal.json.ChangesLineJson;
import dev.deltalog.model.ActionJson;
import dev.deltalog.model.JsonValue;
import dev.deltalog.model.Metadata;
import dev.deltalog.model.Protocol;
import dev.deltalog.model.SingleAction;
import dev.deltalog.runtime.Commit;
import dev.deltalog.runtime.CorruptLogException;
import dev.deltalog.runtime.DeltaLog;
import dev.deltalog.runtime.Snapshot;
import dev.deltalog.runtime.VersionNotFoundException;
import dev.deltalog.runtime.follow.Alteration;
import dev.deltalog.runtime.follow.Alterations;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Prints consecutive commits, and says of a new protocol or metadata how it differs from the one before. */
final class CommitPrinter {
    private final DeltaLog log;
    private final boolean json;
    private final Terminal terminal;
    private @Nullable Protocol protocol;
    private @Nullable Metadata metadata;
    private boolean lookedBack;
    private boolean printedAny;

    CommitPrinter(DeltaLog log, boolean json, Terminal terminal) {
        this.log = log;
        this.json = json;
        this.terminal = terminal;
    }

    /** Closes the stream. */
    void print(Stream<Commit> commits) {
        try (commits) {
            commits.forEach(json ? this::printJson : this::printText);
        }
    }

    private void printJson(Commit commit) {
        String timestamp = Text.time(commit.getTimestamp());
        try (Stream<SingleAction> lines = commit.lines()) {
            lines.forEach(line -> JsonPrinter.print(
                    terminal,
                    ChangesLineJson.toJson(ChangesLine.builder()
                            .version(commit.getVersion())
                            .timestamp(timestamp)
                            .action(JsonValue.parse(ActionJson.write(line)))
                            .alterations(alterations(commit, line))
                            .build())));
        }
    }

    private void printText(Commit commit) {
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
                    .forEach(line -> {
                        rows.row(sign(line) + Summaries.kind(line), Summaries.of(line));
                        alterations(commit, line)
                                .orElse(List.of())
                                .forEach(one -> rows.row("", AlterationText.of(one)));
                    });
        }
    }

    private static String sign(SingleAction line) {
        return line.getAdd().isPresent() ? "+ " : line.getRemove().isPresent() ? "- " : "  ";
    }

    /** Empty for any other action, and where the one before is not known. */
    private Optional<List<Alteration>> alterations(Commit commit, SingleAction line) {
        Optional<List<Alteration>> found = Optional.empty();
        if (line.unwrap() instanceof Metadata newer) {
            lookBack(commit);
            found = Optional.ofNullable(metadata).map(older -> Alterations.between(older, newer));
            metadata = newer;
        } else if (line.unwrap() instanceof Protocol newer) {
            lookBack(commit);
            found = Optional.ofNullable(protocol).map(older -> Alterations.between(older, newer));
            protocol = newer;
        }
        return found;
    }

    private void lookBack(Commit commit) {
        try {
            if (!lookedBack && commit.getVersion() > 0) {
                Snapshot before = log.snapshotAt(commit.getVersion() - 1);
                protocol = before.getProtocol();
                metadata = before.getMetadata();
            }
        } catch (VersionNotFoundException | CorruptLogException e) {
            // The commits of a cleaned-up or damaged log are still worth printing.
        }
        lookedBack = true;
    }
}

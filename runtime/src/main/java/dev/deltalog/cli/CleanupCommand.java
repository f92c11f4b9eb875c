package dev.deltalog.cli;

import dev.deltalog.model.JsonValue;
import dev.deltalog.runtime.LogCleanup;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "cleanup",
        header = "List the log files that have expired, and delete them only with --apply.",
        description =
                "It follows delta.logRetentionDuration, keeps what the remaining versions need, and never touches a data file.",
        footer = {"  deltalog cleanup /data/orders", "  deltalog cleanup /data/orders --apply"})
final class CleanupCommand extends StoreCommand {
    @Parameters(paramLabel = "TABLE", description = TABLE)
    String table = "";

    @Option(names = "--apply", order = 1, description = "Delete them. Their versions can then no longer be read.")
    boolean apply;

    @Override
    void execute(Terminal terminal) {
        LogCleanup cleanup = wholeLog(table).planCleanup();
        // Delete before printing, so that a closed output pipe cannot interrupt the deletion.
        if (apply) {
            cleanup.apply();
        }
        if (json) {
            new JsonLine()
                    .put("applied", apply)
                    .put("files", cleanup.getFiles(), file -> JsonValue.of(file.toString()))
                    .put("sizeInBytes", cleanup.getSizeInBytes())
                    .put("keptCheckpointVersion", cleanup.getKeptCheckpointVersion(), JsonValue::of)
                    .put("skipReason", cleanup.getSkipReason(), JsonValue::of)
                    .printTo(terminal);
        } else if (cleanup.getFiles().isEmpty()) {
            terminal.line("Nothing to delete: "
                    + cleanup.getSkipReason().orElse("no expired file lies before a checkpoint") + ".");
        } else {
            cleanup.getFiles().forEach(file -> terminal.line(file.toString()));
            terminal.blankLine();
            terminal.line(summary(cleanup));
        }
    }

    private String summary(LogCleanup cleanup) {
        String files = Text.count(cleanup.getFiles().size(), "file") + ", " + Text.bytes(cleanup.getSizeInBytes());
        String start = cleanup.getKeptCheckpointVersion()
                .map(version ->
                        (apply ? " The log now starts" : " The log would start") + " at version " + version + ".")
                .orElse("");
        return apply
                ? "Deleted " + files + "." + start
                : "Would delete " + files + "." + start + " Run again with --apply.";
    }
}

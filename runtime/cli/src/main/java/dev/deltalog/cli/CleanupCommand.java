package dev.deltalog.cli;

import dev.deltalog.cli.internal.json.CleanupLine;
import dev.deltalog.cli.internal.json.CleanupLineJson;
import dev.deltalog.runtime.LogCleanup;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

@Command(
        name = "cleanup",
        header = "List the log files that have expired, and delete them only with --apply.",
        description =
                "It follows delta.logRetentionDuration, keeps what the remaining versions need, and never touches a data file."
                        + " The deleted versions can no longer be read.",
        footer = {"  deltalog cleanup /data/orders", "  deltalog cleanup /data/orders --apply"})
final class CleanupCommand extends PlanCommand {
    @Parameters(paramLabel = "TABLE", description = TABLE)
    String table = "";

    @Override
    boolean readsOnlyTheLog() {
        return true;
    }

    @Override
    void execute(Terminal terminal) {
        LogCleanup cleanup = wholeLog(table).planCleanup();
        applyIfAsked(cleanup);
        if (json) {
            CleanupLine line = CleanupLine.builder()
                    .applied(apply)
                    .files(JsonPrinter.texts(cleanup.getFiles()))
                    .sizeInBytes(cleanup.getSizeInBytes())
                    .keptCheckpointVersion(cleanup.getKeptCheckpointVersion())
                    .skipReason(cleanup.getSkipReason())
                    .build();
            JsonPrinter.print(terminal, CleanupLineJson.toJson(line));
        } else if (cleanup.getFiles().isEmpty()) {
            terminal.line("Nothing to delete: "
                    + cleanup.getSkipReason().orElse("the retained versions need every file of the log") + ".");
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
        return apply ? "Deleted " + files + "." + start : "Would delete " + files + "." + start + " " + howToApply();
    }
}

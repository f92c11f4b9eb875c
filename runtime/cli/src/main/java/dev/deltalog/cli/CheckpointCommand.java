package dev.deltalog.cli;

import dev.deltalog.cli.internal.json.CheckpointLine;
import dev.deltalog.cli.internal.json.CheckpointLineJson;
import dev.deltalog.runtime.CheckpointResult;
import dev.deltalog.runtime.Snapshot;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

@Command(
        name = "checkpoint",
        header = "Write a checkpoint, of the kind that the table's properties ask for.",
        footer = {"  deltalog checkpoint /data/orders", "  deltalog checkpoint /data/orders --version 100"})
final class CheckpointCommand extends ChangingCommand {
    @Mixin
    TravelOptions travel = new TravelOptions();

    @Parameters(paramLabel = "TABLE", description = TABLE_AT)
    String table = "";

    @Override
    boolean readsOnlyTheLog() {
        return true;
    }

    @Override
    void execute(Terminal terminal) {
        Snapshot snapshot = travel.snapshot(table, this);
        if (dryRun) {
            printDryRun(snapshot.getVersion(), snapshot.dryRunCheckpoint(), terminal);
        } else {
            print(snapshot.checkpoint(), terminal);
        }
    }

    private void printDryRun(long version, boolean isNew, Terminal terminal) {
        if (json) {
            JsonPrinter.print(
                    terminal,
                    CheckpointLineJson.toJson(CheckpointLine.builder()
                            .applied(false)
                            .version(version)
                            .written(isNew)
                            .build()));
        } else {
            terminal.line((isNew ? "Would checkpoint version " : "Would keep the existing checkpoint of version ")
                    + version + ".");
        }
    }

    private void print(CheckpointResult result, Terminal terminal) {
        Warnings.dropped("checkpoint", result.getDroppedNames(), terminal);
        if (json) {
            CheckpointLine line = CheckpointLine.builder()
                    .applied(true)
                    .version(result.getVersion())
                    .path(result.getPath().toString())
                    .sidecars(JsonPrinter.texts(result.getSidecars()))
                    .numActions(result.getActionCount())
                    .numFiles(result.getAddFileCount())
                    .sizeInBytes(result.getSizeInBytes())
                    .written(result.isNew())
                    .dropped(result.getDroppedNames())
                    .build();
            JsonPrinter.print(terminal, CheckpointLineJson.toJson(line));
            return;
        }
        String sidecars = result.getSidecars().isEmpty()
                ? ""
                : " with " + Text.count(result.getSidecars().size(), "sidecar");
        terminal.line((result.isNew() ? "Checkpointed version " : "Kept the existing checkpoint of version ")
                + result.getVersion() + " in "
                + result.getPath().getName() + sidecars + ": " + Text.count(result.getAddFileCount(), "live file")
                + ", " + Text.bytes(result.getSizeInBytes()) + ".");
    }
}

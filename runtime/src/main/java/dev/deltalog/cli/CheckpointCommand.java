package dev.deltalog.cli;

import dev.deltalog.model.JsonValue;
import dev.deltalog.runtime.CheckpointResult;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

@Command(
        name = "checkpoint",
        header = "Write a checkpoint, of the kind that the table's properties ask for.",
        footer = {"  deltalog checkpoint /data/orders", "  deltalog checkpoint /data/orders --version 100"})
final class CheckpointCommand extends TravelCommand {
    @Parameters(paramLabel = "TABLE", description = TABLE_AT)
    String table = "";

    @Override
    void execute(Terminal terminal) {
        print(snapshot(table).checkpoint(), terminal);
    }

    private void print(CheckpointResult result, Terminal terminal) {
        Warnings.dropped("checkpoint", result.getDroppedNames(), terminal);
        if (json) {
            new JsonLine()
                    .put("version", result.getVersion())
                    .put("path", result.getPath().toString())
                    .put("sidecars", result.getSidecars(), sidecar -> JsonValue.of(sidecar.toString()))
                    .put("numActions", result.getActionCount())
                    .put("numFiles", result.getAddFileCount())
                    .put("sizeInBytes", result.getSizeInBytes())
                    .put("new", result.isNew())
                    .put("dropped", result.getDroppedNames(), JsonValue::of)
                    .printTo(terminal);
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

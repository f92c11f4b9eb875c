package dev.deltalog.cli;

import dev.deltalog.runtime.maintenance.TableFailure;
import dev.deltalog.runtime.maintenance.Tables;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

@Command(
        name = "tables",
        header = "List the tables below a directory, or in a catalog's schema.",
        description = "It follows no link, and enters no directory whose name starts with a dot.",
        footer = {"  deltalog tables /data", "  deltalog tables s3a://lake --json"})
final class TablesCommand extends StoreCommand {
    @Parameters(paramLabel = "ROOT", description = LakeLines.ROOT)
    String root = "";

    @Override
    void execute(Terminal terminal) {
        Tables tables = tablesOf(root, terminal);
        if (!tables.getFailures().isEmpty()) {
            foundFault();
        }
        tables.getLogs().forEach((key, log) -> {
            if (json) {
                JsonPrinter.print(terminal, LakeLines.table(key, LakeLines.locationOf(log)));
            } else {
                terminal.line(key);
            }
        });
        for (TableFailure failure : tables.getFailures()) {
            if (json) {
                JsonPrinter.print(terminal, LakeLines.failure(failure));
            } else {
                terminal.error(failure.getError());
            }
        }
        if (tables.getLogs().isEmpty()) {
            terminal.note("No table was found in " + root + ".");
        }
    }
}

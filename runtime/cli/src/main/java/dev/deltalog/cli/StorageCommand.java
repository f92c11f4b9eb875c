package dev.deltalog.cli;

import dev.deltalog.cli.internal.json.StorageLine;
import dev.deltalog.cli.internal.json.StorageLineJson;
import dev.deltalog.runtime.maintenance.FileSummary;
import dev.deltalog.runtime.maintenance.StorageUse;
import java.time.Duration;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "storage",
        header = "Split a table's bytes into live, history, vacuumable and log.",
        footer = {"  deltalog storage /data/orders", "  deltalog storage /data/orders --retain 1d"})
final class StorageCommand extends StoreCommand {
    @Parameters(paramLabel = "TABLE", description = TABLE)
    String table = "";

    @Option(
            names = "--retain",
            order = 1,
            paramLabel = "TIME",
            converter = Converters.Length.class,
            description = "Any retention, such as 7d or 0. The default is the table's.")
    @Nullable
    Duration retention;

    @Override
    void execute(Terminal terminal) {
        StorageUse use = LakeLines.reportingFailure(
                table,
                json,
                terminal,
                () -> retention == null ? StorageUse.of(wholeLog(table)) : StorageUse.of(wholeLog(table), retention));
        Warnings.print(use.getWarnings(), terminal);
        if (json) {
            StorageLine line = StorageLine.builder()
                    .location(use.getLocation())
                    .version(use.getVersion())
                    .live(use.getLive())
                    .history(use.getHistory())
                    .vacuumable(use.getVacuumable())
                    .log(use.getLog())
                    .other(use.getOther())
                    .oldestCompleteVersion(use.getOldestCompleteVersion())
                    .warnings(use.getWarnings())
                    .build();
            JsonPrinter.print(terminal, StorageLineJson.toJson(line));
            return;
        }
        try (TextTable rows = new TextTable(terminal, "USE", ">FILES", ">SIZE")) {
            row(rows, "live", use.getLive());
            row(rows, "history", use.getHistory());
            row(rows, "vacuumable", use.getVacuumable());
            row(rows, "log", use.getLog());
            row(rows, "other", use.getOther());
        }
        terminal.line(use.getOldestCompleteVersion()
                .map(oldest -> "Every version from " + oldest + " to " + use.getVersion() + " has all its files.")
                .orElse("The newest version lacks files. See deltalog verify --data."));
    }

    private static void row(TextTable rows, String use, FileSummary files) {
        rows.row(use, Text.number(files.getCount()), Text.bytes(files.getSizeInBytes()));
    }
}

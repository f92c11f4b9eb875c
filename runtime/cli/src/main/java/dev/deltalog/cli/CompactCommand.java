package dev.deltalog.cli;

import dev.deltalog.cli.internal.json.CompactLine;
import dev.deltalog.cli.internal.json.CompactLineJson;
import dev.deltalog.runtime.CompactionResult;
import dev.deltalog.runtime.DeltaLog;
import org.apache.hadoop.fs.Path;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "compact",
        header = "Write a log compaction file for a range of commits.",
        description = "Readers then open it in place of those commits, which are not deleted. No data file is touched.",
        customSynopsis = "deltalog compact [OPTIONS] --from=N --to=N TABLE",
        footer = "  deltalog compact /data/orders --from 1 --to 4")
final class CompactCommand extends ChangingCommand {
    @Parameters(paramLabel = "TABLE", description = TABLE)
    String table = "";

    @Option(
            names = "--from",
            order = 1,
            required = true,
            paramLabel = "N",
            converter = Converters.Version.class,
            description = "The first version.")
    long from;

    @Option(
            names = "--to",
            order = 2,
            required = true,
            paramLabel = "N",
            converter = Converters.Version.class,
            description = "The last version, which must be later.")
    long to;

    @Override
    boolean readsOnlyTheLog() {
        return true;
    }

    @Override
    void execute(Terminal terminal) {
        if (to <= from) {
            throw wrongUsage("--to must be later than --from");
        }
        DeltaLog log = wholeLog(table);
        CompactionResult result = dryRun ? log.dryRunCompaction(from, to) : log.writeCompaction(from, to);
        Path written = result.getPath();
        Warnings.dropped("compaction", result.getDroppedNames(), terminal);
        if (json) {
            CompactLine line = CompactLine.builder()
                    .applied(!dryRun)
                    .from(from)
                    .to(to)
                    .path(written.toString())
                    .written(result.isNew())
                    .dropped(result.getDroppedNames())
                    .build();
            JsonPrinter.print(terminal, CompactLineJson.toJson(line));
        } else {
            String range = "versions " + from + " to " + to;
            terminal.line((result.isNew()
                            ? (dryRun ? "Would compact " : "Compacted ") + range + " into "
                            : (dryRun ? "Would keep" : "Kept") + " the existing compaction of " + range + " in ")
                    + written.getName() + ".");
        }
    }
}

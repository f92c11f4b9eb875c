package dev.deltalog.cli;

import dev.deltalog.cli.internal.json.CloneLine;
import dev.deltalog.cli.internal.json.CloneLineJson;
import dev.deltalog.runtime.CommitResult;
import dev.deltalog.runtime.DeltaLog;
import dev.deltalog.runtime.maintenance.Clone;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

@Command(
        name = "clone",
        header = "Make a new table that shares the data files of another.",
        description =
                "The clone is shallow: only a log is written. A marker in the source makes its vacuum spare the clone's files.",
        footer = {
            "  deltalog clone /data/orders /tmp/orders-test",
            "  deltalog clone /data/orders@v2 /tmp/march --property delta.appendOnly=true"
        })
final class CloneCommand extends ChangingCommand {
@Mixin
TravelOptions travel = new TravelOptions();

    @Parameters(index = "0", paramLabel = "SOURCE", description = TABLE_AT)
    String source = "";

    @Parameters(index = "1", paramLabel = "TARGET", description = "A path or URI, where no table with files is.")
    String target = "";

    @Option(names = "--property", order = 1, paramLabel = "KEY=VALUE", description = "A table property for the clone.")
    List<String> properties = new ArrayList<>();

    @Option(
            names = "--no-marker",
            order = 2,
            description = "Write nothing to the source. Its vacuum may then delete files that the clone needs.")
    boolean noMarker;

    @Override
    void execute(Terminal terminal) {
        if (split(target).getTimeTravel().isPresent()) {
            throw wrongUsage("The version belongs on SOURCE: leave the suffix off " + target);
        }
        // A name would quietly become a folder in the working directory.
        if (catalog.isGiven() && !target.contains("/")) {
            throw wrongUsage("TARGET is a path even with --catalog, but " + target + " looks like a name");
        }
        DeltaLog log = atPath(target);
        Clone clone = Clone.plan(travel.snapshot(source, this), log, PropertyOptions.parse(this, "--property", properties));
        Optional<CommitResult> result = noMarker && !dryRun ? Optional.of(clone.applyWithoutMarker()) : applyIfAsked(clone);
        result.ifPresentOrElse(committed -> Warnings.print(committed, terminal), () -> Warnings.print(clone.getWarnings(), terminal));
        if (json) {
            CloneLine line = CloneLine.builder()
                    .location(log.getTableRoot().toString())
                    .applied(!dryRun).version(result.map(CommitResult::getVersion))
                    .sourceVersion(clone.getSourceVersion())
                    .files(clone.getFiles())
                    .warnings(result.map(CommitResult::getWarnings).orElseGet(clone::getWarnings))
                    .build();
            JsonPrinter.print(terminal, CloneLineJson.toJson(line), result);
        } else {
            FileSummaries.print(dryRun ? "Would share" : "Shared", clone.getFiles(), terminal);
            terminal.line((dryRun ? "Would clone" : "Cloned") + " version " + clone.getSourceVersion() + " to " + log.getTableRoot() + result.map(committed -> ", as version " + committed.getVersion()).orElse("")
                    + (noMarker ? ". A vacuum of the source may delete files that the clone needs." : "."));
        }
    }
}

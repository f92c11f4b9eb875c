package dev.deltalog.cli;

import dev.deltalog.cli.internal.json.CloneLine;
import dev.deltalog.cli.internal.json.CloneLineJson;
import dev.deltalog.runtime.CommitResult;
import dev.deltalog.runtime.DeltaLog;
import dev.deltalog.runtime.Snapshot;
import dev.deltalog.runtime.maintenance.Clone;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "clone",
        header = "Make a new table that shares or copies the data files of another.",
        description =
                "Without --deep, only a log is written, and a marker in the source makes its vacuum spare the clone's files.",
        footer = {
            "  deltalog clone /data/orders /tmp/orders-test",
            "  deltalog clone /data/orders s3a://backups/orders --deep",
            "  deltalog clone /data/orders@v2 /tmp/march --property delta.appendOnly=true"
        })
final class CloneCommand extends ChangingCommand {
    @Mixin
    TravelOptions travel = new TravelOptions();

    @Parameters(index = "0", paramLabel = "SOURCE", description = TABLE_AT)
    String source = "";

    @Parameters(
            index = "1",
            paramLabel = "TARGET",
            description = "A path or URI, where no table with files is, or an earlier deep clone.")
    String target = "";

    @Option(names = "--property", order = 1, paramLabel = "KEY=VALUE", description = "A table property for the clone.")
    List<String> properties = new ArrayList<>();

    @Option(
            names = "--no-marker",
            order = 2,
            description = "Write nothing to the source. Its vacuum may then delete files that the clone needs.")
    boolean noMarker;

    @Option(
            names = "--deep",
            order = 0,
            description = "Copy the files too. Run again, it copies only what is new and commits the difference.")
    boolean deep;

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
        Snapshot version = travel.snapshot(source, this);
        Map<String, String> own = PropertyOptions.parse(this, "--property", properties);
        Clone clone = deep ? Clone.planDeep(version, log, own) : Clone.plan(version, log, own);
        Optional<CommitResult> result =
                noMarker && !dryRun ? Optional.of(clone.applyWithoutMarker()) : applyIfAsked(clone);
        result.ifPresentOrElse(
                committed -> Warnings.print(committed, terminal), () -> Warnings.print(clone.getWarnings(), terminal));
        if (json) {
            CloneLine line = CloneLine.builder()
                    .location(log.getTableRoot().toString())
                    .applied(!dryRun)
                    .version(result.map(CommitResult::getVersion))
                    .sourceVersion(clone.getSourceVersion())
                    .files(clone.getFiles())
                    .copiedFiles(clone.getCopiedFiles())
                    .removedFiles(clone.getRemovedFiles())
                    .warnings(result.map(CommitResult::getWarnings).orElseGet(clone::getWarnings))
                    .build();
            JsonPrinter.print(terminal, CloneLineJson.toJson(line), result);
        } else {
            if (!deep) {
                FileSummaries.print(dryRun ? "Would share" : "Shared", clone.getFiles(), terminal);
            }
            FileSummaries.print(dryRun ? "Would copy" : "Copied", clone.getCopiedFiles(), terminal);
            FileSummaries.print(dryRun ? "Would remove" : "Removed", clone.getRemovedFiles(), terminal);
            if (result.map(CommitResult::isAlreadyApplied).orElseGet(clone::isUpToDate)) {
                terminal.line(log.getTableRoot() + " is up to date with version " + clone.getSourceVersion()
                        + (dryRun ? ". Nothing to do." : ". Nothing was committed."));
                return;
            }
            terminal.line((dryRun ? "Would clone" : "Cloned") + " version " + clone.getSourceVersion() + " to "
                    + log.getTableRoot()
                    + result.map(committed -> ", as version " + committed.getVersion())
                            .orElse("")
                    + (noMarker && !deep ? ". A vacuum of the source may delete files that the clone needs." : "."));
        }
    }
}

package dev.deltalog.cli;

import dev.deltalog.cli.internal.json.RestoreLine;
import dev.deltalog.cli.internal.json.RestoreLineJson;
import dev.deltalog.model.Metadata;
import dev.deltalog.runtime.CommitResult;
import dev.deltalog.runtime.DeltaLog;
import dev.deltalog.runtime.DeltaTimeTravelSpec;
import dev.deltalog.runtime.TimeTravelPath;
import dev.deltalog.runtime.maintenance.Restore;
import java.util.Optional;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

@Command(
        name = "restore",
        header = "Show what bringing back an earlier version would change, and commit that only with --apply.",
        description =
                "The files, the schema and the properties go back, in one new commit. It fails if a file is gone.",
        footer = {
            "  deltalog restore /data/orders@v2",
            "  deltalog restore /data/orders --timestamp 2025-03-01T09:30 --apply"
        })
final class RestoreCommand extends PlanCommand {
    @Parameters(paramLabel = "TABLE", description = TABLE_AT)
    String table = "";

    @Mixin
    TravelOptions travel = new TravelOptions();

    @Override
    void execute(Terminal terminal) {
        TimeTravelPath path = split(table);
        DeltaTimeTravelSpec wanted = travel.request(path, this)
                .orElseThrow(() -> wrongUsage("Say which version to restore: TABLE@v12, --version or --timestamp"));
        TableAddress address = address(path.getPath());
        DeltaLog log = address.log();
        Restore restore = wanted.getVersion()
                .map(number -> Restore.plan(log, number))
                .orElseGet(() -> Restore.plan(log, wanted.getTimestamp().orElseThrow()));
        Metadata before = log.snapshotAt(restore.getCurrentVersion()).getMetadata();
        Optional<CommitResult> result = commitIfAsked(restore, terminal);
        result.ifPresent(committed -> address.definitionChanged(terminal));
        if (json) {
            RestoreLine line = RestoreLine.builder()
                    .applied(apply)
                    .restoredVersion(restore.getVersion())
                    .previousVersion(restore.getCurrentVersion())
                    .version(result.map(CommitResult::getVersion))
                    .restoredFiles(restore.getRestoredFiles())
                    .removedFiles(restore.getRemovedFiles())
                    .metadata(restore.getMetadata())
                    .protocol(restore.getProtocol())
                    .warnings(restore.getWarnings())
                    .build();
            JsonPrinter.print(terminal, RestoreLineJson.toJson(line), result);
        } else if (restore.getVersion() == restore.getCurrentVersion()) {
            terminal.line("Nothing to restore: version " + restore.getVersion() + " is the newest.");
        } else {
            print(restore, before, result, terminal);
        }
    }

    private void print(Restore restore, Metadata before, Optional<CommitResult> result, Terminal terminal) {
        FileSummaries.print(apply ? "Restored" : "Would restore", restore.getRestoredFiles(), terminal);
        FileSummaries.print(apply ? "Removed" : "Would remove", restore.getRemovedFiles(), terminal);
        MetadataChanges.print(before, restore.getMetadata(), terminal);
        terminal.line(result.map(committed ->
                        "Restored version " + restore.getVersion() + ", as version " + committed.getVersion() + ".")
                .orElse("Would restore version " + restore.getVersion() + " over version " + restore.getCurrentVersion()
                        + ". " + howToApply()));
    }
}

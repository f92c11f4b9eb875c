package dev.deltalog.cli;

import dev.deltalog.cli.internal.json.RevertLine;
import dev.deltalog.cli.internal.json.RevertLineJson;
import dev.deltalog.model.Metadata;
import dev.deltalog.runtime.CommitResult;
import dev.deltalog.runtime.DeltaLog;
import dev.deltalog.runtime.DeltaTimeTravelSpec;
import dev.deltalog.runtime.TimeTravelPath;
import dev.deltalog.runtime.maintenance.Revert;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "revert",
        header = "Show what undoing one commit would change, and commit that only with --apply.",
        description =
                "Later commits stay. It fails, and names the commit, if a later one touched the same files or the definition.",
        footer = {"  deltalog revert /data/orders@v7", "  deltalog revert /data/orders@v7 --apply"})
final class RevertCommand extends PlanCommand {
    @Parameters(paramLabel = "TABLE@vN", description = "The table, and the version whose commit to undo.")
    String table = "";

    @Option(
            names = "--version",
            order = 50,
            paramLabel = "N",
            converter = Converters.Count.class,
            description = "The version, in place of @vN.")
    @Nullable
    Long version;

    @Override
    void execute(Terminal terminal) {
        Hints.refuseBareVersion(table, this);
        TimeTravelPath path = split(table);
        // A time would leave it open which commit is meant.
        long wanted = path.getTimeTravel()
                .map(DeltaTimeTravelSpec::getVersion)
                .orElse(Optional.ofNullable(version))
                .filter(unused -> version == null || path.getTimeTravel().isEmpty())
                .orElseThrow(
                        () -> wrongUsage("Say which commit to undo, by its version: either TABLE@v12 or --version"));
        TableAddress address = address(path.getPath());
        DeltaLog log = address.log();
        Revert revert = Revert.plan(log, wanted);
        Metadata before = log.snapshotAt(revert.getCurrentVersion()).getMetadata();
        Optional<CommitResult> result = commitIfAsked(revert, terminal);
        if (result.isPresent() && !before.equals(revert.getMetadata())) {
            address.definitionChanged(terminal);
        }
        if (json) {
            RevertLine line = RevertLine.builder()
                    .applied(apply)
                    .revertedVersion(wanted)
                    .previousVersion(revert.getCurrentVersion())
                    .version(result.map(CommitResult::getVersion))
                    .restoredFiles(revert.getRestoredFiles())
                    .removedFiles(revert.getRemovedFiles())
                    .metadata(revert.getMetadata())
                    .warnings(revert.getWarnings())
                    .build();
            JsonPrinter.print(terminal, RevertLineJson.toJson(line), result);
        } else if (revert.isEmpty()) {
            terminal.line("Nothing to revert: version " + wanted + " changed nothing that can go back.");
        } else {
            FileSummaries.print(apply ? "Restored" : "Would restore", revert.getRestoredFiles(), terminal);
            FileSummaries.print(apply ? "Removed" : "Would remove", revert.getRemovedFiles(), terminal);
            MetadataChanges.print(before, revert.getMetadata(), terminal);
            terminal.line(result.map(
                            committed -> "Reverted version " + wanted + ", as version " + committed.getVersion() + ".")
                    .orElse("Would revert version " + wanted + ". " + howToApply()));
        }
    }
}

package dev.deltalog.cli;

import dev.deltalog.cli.internal.json.DropFeatureLine;
import dev.deltalog.cli.internal.json.DropFeatureLineJson;
import dev.deltalog.model.DeltaLogException;
import dev.deltalog.model.Protocol;
import dev.deltalog.runtime.CommitResult;
import dev.deltalog.runtime.Transaction;
import dev.deltalog.runtime.maintenance.DropFeature;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "alter",
        header = "Change a table's properties, columns, clustering or features.",
        description =
                "The changes make one commit, in the order of the options below. It fails if another writer changes the metadata meanwhile.",
        footer = {
            "  deltalog alter /data/orders --set owner=sales --add-column \"shipped DATE\"",
            "  deltalog alter /data/orders --set delta.columnMapping.mode=name --upgrade-protocol --rename-column amount=total",
            "  deltalog alter /data/orders --alter-column \"n BIGINT\" --drop-not-null id",
            "  deltalog alter /data/orders --drop-feature deletionVectors --dry-run"
        })
final class AlterCommand extends ChangingCommand {
    @Parameters(paramLabel = "TABLE", description = TABLE)
    String table = "";

    @Mixin
    TableChanges changes = new TableChanges();

    @Option(
            names = "--row-duties-met",
            order = 11,
            split = ",",
            paramLabel = "FEATURE",
            description = "Declare that the table's rows meet what this feature asks, such as a new constraint.")
    List<String> rowDuties = new ArrayList<>();

    @Option(
            names = "--drop-feature",
            order = 12,
            paramLabel = "FEATURE",
            description = "Take a feature out of the protocol. It goes with no other change.")
    @Nullable
    String droppedFeature;

    @Option(
            names = "--truncate-history",
            order = 14,
            description = "Let the drop of checkpointProtection delete the older versions from the log.")
    boolean truncateHistory;

    @Override
    void execute(Terminal terminal) {
        List<String> operations = changes.operations();
        if (droppedFeature != null && !operations.isEmpty()) {
            throw wrongUsage("--drop-feature takes several commits, so it goes with no other change");
        } else if (droppedFeature != null) {
            drop(Text.strip(droppedFeature), terminal);
        } else if (truncateHistory) {
            throw wrongUsage("--truncate-history needs --drop-feature");
        } else if (operations.isEmpty()) {
            throw wrongUsage("Say what to change, as with --set or --add-column");
        } else {
            change(operations.size() == 1 ? operations.get(0) : "ALTER TABLE", terminal);
        }
    }

    private void change(String operation, Terminal terminal) {
        TableAddress address = wholeTable(table);
        Transaction transaction =
                address.log().snapshot().newTransaction().rowDutiesMet(rowDuties.toArray(String[]::new));
        List<String> warnings = changes.applyTo(transaction, this);
        CommitOutput output = commit(address, transaction, operation, warnings);
        if (!dryRun) {
            address.definitionChanged(terminal);
        }
        output.print(json, terminal);
    }

    private void drop(String feature, Terminal terminal) {
        TableAddress address = wholeTable(table);
        DropFeature drop = DropFeature.plan(address.log(), feature);
        long deleted = drop.getDeletedLogFiles().getCount();
        if (deleted > 0 && !dryRun && !truncateHistory) {
            throw new DeltaLogException("dropping " + feature + " deletes " + Text.count(deleted, "log file")
                    + ", and their versions, for good. See them with --dry-run, and agree with --truncate-history");
        }
        Optional<CommitResult> result = applyIfAsked(drop);
        if (deleted > 0 && !truncateHistory) {
            terminal.error("warning: a real run deletes these versions for good, and so needs --truncate-history");
        }
        result.ifPresent(committed -> {
            Warnings.print(committed, terminal);
            address.definitionChanged(terminal);
        });
        if (json) {
            DropFeatureLine line = DropFeatureLine.builder()
                    .applied(!dryRun)
                    .feature(drop.getFeature())
                    .previousVersion(drop.getCurrentVersion())
                    .version(result.map(CommitResult::getVersion))
                    .protocol(drop.getProtocol())
                    .restatedFiles(drop.getRestatedFiles())
                    .deletedLogFiles(drop.getDeletedLogFiles())
                    .build();
            JsonPrinter.print(terminal, DropFeatureLineJson.toJson(line), result);
        } else {
            print(drop, result, terminal);
        }
    }

    private void print(DropFeature drop, Optional<CommitResult> result, Terminal terminal) {
        drop.getPreparations().forEach(step -> terminal.line((dryRun ? "To do: " : "Done: ") + step + "."));
        FileSummaries.print(dryRun ? "Would add again" : "Added again", drop.getRestatedFiles(), terminal);
        FileSummaries.print(dryRun ? "Would delete" : "Deleted", drop.getDeletedLogFiles(), terminal);
        Protocol protocol = drop.getProtocol();
        terminal.line(result.map(committed -> "Dropped " + drop.getFeature() + " in version " + committed.getVersion())
                        .orElse("Would drop " + drop.getFeature())
                + ", leaving reader version " + protocol.getMinReaderVersion() + " and writer version "
                + protocol.getMinWriterVersion()
                + protocol.getWriterFeatures()
                        .map(features -> ", with " + String.join(", ", features))
                        .orElse("")
                + ".");
    }
}

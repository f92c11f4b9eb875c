package dev.deltalog.cli;

import dev.deltalog.cli.internal.json.PartitionLine;
import dev.deltalog.cli.internal.json.PartitionLineJson;
import dev.deltalog.runtime.PartitionSummary;
import dev.deltalog.runtime.Scan;
import dev.deltalog.runtime.Snapshot;
import java.util.List;
import java.util.stream.Stream;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

@Command(
        name = "partitions",
        header = "List a table's partitions, with their files, sizes and rows.",
        footer = {
            "  deltalog partitions docs/examples/orders",
            "  deltalog partitions docs/examples/orders --where \"day >= '2025-03-02'\""
        })
final class PartitionsCommand extends TravelCommand {
    @Parameters(paramLabel = "TABLE", description = TABLE_AT)
    String table = "";

    @Mixin
    ScanOptions filter = new ScanOptions();

    @Override
    boolean readsOnlyTheLog() {
        return true;
    }

    @Override
    void execute(Terminal terminal) {

        Snapshot snapshot = snapshot(table);
        Scan scan = filter.narrow(snapshot.scan());
        Warnings.unknownCalls(scan, terminal);
        try (Stream<PartitionSummary> partitions = scan.partitions()) {
            if (json) {
                partitions.forEach(partition -> JsonPrinter.print(
                        terminal,
                        PartitionLineJson.toJson(PartitionLine.builder()
                                .partitionValues(partition.getValues())
                                .numFiles(partition.getFiles())
                                .sizeInBytes(partition.getBytes())
                                .numLogicalRecords(partition.getRows())
                                .build())));
            } else {
                print(partitions.toList(), new PartitionNames(snapshot.getMetadata()), terminal);
                scan.residual().ifPresent(rest -> terminal.line("The counts include rows that may not pass: " + rest));
            }
        }
    }

    private static void print(List<PartitionSummary> partitions, PartitionNames names, Terminal terminal) {
        try (TextTable rows = new TextTable(terminal, "PARTITION", ">FILES", ">SIZE", ">ROWS")) {
            partitions.forEach(partition -> rows.row(
                    names.isPartitioned() ? names.describe(partition.getValues()) : "(the whole table)",
                    Text.number(partition.getFiles()),
                    Text.bytes(partition.getBytes()),
                    partition.getRows().map(Text::number).orElse("?")));
        }
        if (!partitions.isEmpty()) {
            terminal.blankLine();
        }
        terminal.line(
                names.isPartitioned()
                        ? Text.count(partitions.size(), "partition")
                        : "The table has no partition columns.");
    }
}

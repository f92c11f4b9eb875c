package dev.deltalog.cli;

import dev.deltalog.model.AddFile;
import dev.deltalog.runtime.DeltaLogListener;
import dev.deltalog.runtime.Scan;
import dev.deltalog.runtime.Snapshot;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Iterator;
import java.util.List;
import java.util.LongSummaryStatistics;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "files",
        header = "List a table's live files, or those that may hold matching rows.",
        description = "Up to 10,000 files are sorted by path. With --json, each line is the body of an add action.",
        footer = {
            "  deltalog files docs/examples/orders --where \"day >= '2025-03-02' AND amount > 1000\"",
            "  deltalog files docs/examples/orders --timestamp 2025-03-03 --json"
        })
final class FilesCommand extends TravelCommand {
    private static final int MAX_SORTED = 10_000;

    @Parameters(paramLabel = "TABLE", description = TABLE_AT)
    String table = "";

    @Mixin
    ScanOptions filter = new ScanOptions();

    @Option(
            names = "--trust-float-maxima",
            order = 2,
            description = "Also skip by the maxima of float and double columns, from which some writers leave NaN out.")
    boolean trustFloatMaxima;

    @Option(
            names = "--limit-rows",
            order = 3,
            paramLabel = "N",
            converter = Converters.Count.class,
            description = "Stop once the files are certain to hold N matching rows.")
    @Nullable
    Long limitRows;

    @Option(
            names = "--explain",
            order = 9,
            description = "Also show what was read, and why files were skipped. With --json, that goes to stderr.")
    boolean explain;

    private final Explanation explanation = new Explanation();

    @Override
    DeltaLogListener listener(Terminal terminal) {
        return explain ? explanation : super.listener(terminal);
    }

    @Override
    boolean readsOnlyTheLog() {
        return true;
    }

    @Override
    void execute(Terminal terminal) {
        list(snapshot(table), terminal);
        if (explain) {
            explanation.print(terminal, json);
        }
    }

    private void list(Snapshot snapshot, Terminal terminal) {
        Scan filtered = filter.narrow(trustFloatMaxima ? snapshot.scan().trustingFloatMaxima() : snapshot.scan());
        Scan scan = limitRows == null ? filtered : filtered.limit(limitRows);
        Warnings.unknownCalls(scan, terminal);
        if (json) {
            forEach(scan, terminal, file -> terminal.line(JsonPrinter.bodyText(file)));
            return;
        }
        LongSummaryStatistics kept = printRows(scan, new PartitionNames(snapshot.getMetadata()), terminal);
        if (kept.getCount() > 0) {
            terminal.blankLine();
        }
        // The table's totals would take the whole scan that a limit is meant to save.
        if (filter.where == null || limitRows != null) {
            terminal.line(Text.count(kept.getCount(), "file") + ", " + Text.bytes(kept.getSum())
                    + (limitRows == null ? "" : ", for a limit of " + Text.count(limitRows, "row")));
        } else {
            Totals all = Totals.of(snapshot, terminal.progress());
            terminal.line("Kept " + Text.number(kept.getCount()) + " of " + Text.count(all.files(), "file") + ", "
                    + Text.bytes(kept.getSum()) + " of " + Text.bytes(all.bytes()));
        }
        scan.residual().ifPresent(rest -> terminal.line("Their rows must still pass: " + rest));
    }

    private static LongSummaryStatistics printRows(Scan scan, PartitionNames partitions, Terminal terminal) {
        LongSummaryStatistics sizes = new LongSummaryStatistics();
        try (TextTable rows =
                new TextTable(terminal, "PATH", ">SIZE", ">ROWS", partitions.isPartitioned() ? "PARTITION" : "")) {
            forEach(scan, terminal, file -> {
                sizes.accept(file.getSize());
                rows.row(
                        file.getPath(),
                        Text.bytes(file.getSize()),
                        file.numLogicalRecords().map(Text::number).orElse("?"),
                        partitions.describe(file));
            });
        }
        return sizes;
    }

    private static void forEach(Scan scan, Terminal terminal, Consumer<AddFile> action) {
        try (Stream<AddFile> stream = scan.files()) {
            Iterator<AddFile> files = stream.iterator();
            List<AddFile> first = new ArrayList<>();
            while (first.size() < MAX_SORTED && files.hasNext()) {
                first.add(files.next());
                terminal.progress().countFile();
            }
            first.sort(Comparator.comparing(AddFile::getPath));
            first.forEach(action);
            files.forEachRemaining(action);
        }
    }
}

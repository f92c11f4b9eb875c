package dev.deltalog.cli;

import dev.deltalog.cli.internal.json.OptimizeLine;
import dev.deltalog.cli.internal.json.OptimizeLineJson;
import dev.deltalog.duckdb.Optimize;
import dev.deltalog.runtime.expressions.ExpressionException;
import dev.deltalog.runtime.maintenance.RewritePlanner;
import dev.deltalog.runtime.maintenance.RewriteResult;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "optimize",
        header = "Show which small files can be merged, and rewrite them only with --apply.",
        description =
                "DuckDB writes the new files, and their rows are checked before they are committed. The old files stay until a vacuum."
                        + " --where may name only partition columns.",
        footer = {
            "  deltalog optimize /data/orders",
            "  deltalog optimize /data/orders --where \"day = '2025-03-02'\" --apply",
            "  deltalog optimize /data/orders --purge --target-size 256MB --apply"
        })
final class OptimizeCommand extends PlanCommand {
    @Parameters(paramLabel = "TABLE", description = TABLE)
    String table = "";

    @Mixin
    ScanOptions filter = new ScanOptions();

    @Option(
            names = "--purge",
            order = 2,
            description = "Also rewrite every file that has a deletion vector, or a column of an older type.")
    boolean purge;

    @Option(
            names = "--target-size",
            order = 3,
            paramLabel = "SIZE",
            converter = Converters.Size.class,
            description = "The most that is merged into one file. The default is 1GB.")
    @Nullable
    Long targetSize;

    @Mixin
    MemoryLimitOption memory = new MemoryLimitOption();

    @Override
    void execute(Terminal terminal) {
        Optimize optimize = Optimize.plan(planner(), memory.bytes);
        Optional<RewriteResult> result = applyIfAsked(optimize);
        List<Long> versions = result.map(RewriteResult::getVersions).orElse(List.of());
        List<String> warnings = Stream.concat(
                        optimize.getWarnings().stream(), result.stream().flatMap(done -> done.getWarnings().stream()))
                .distinct()
                .toList();
        Warnings.print(warnings, terminal);
        if (json) {
            OptimizeLine line = OptimizeLine.builder()
                    .applied(apply)
                    .versions(versions)
                    .numBins(optimize.getBins().size())
                    .removedFiles(optimize.getFiles())
                    .addedFiles(result.map(RewriteResult::getAddedFiles))
                    .warnings(warnings)
                    .build();
            JsonPrinter.print(terminal, OptimizeLineJson.toJson(line));
        } else if (optimize.getBins().isEmpty()) {
            terminal.line(
                    targetSize == null
                            ? "Nothing to rewrite."
                            : "Nothing to rewrite into files of up to " + Text.bytes(targetSize) + ".");
        } else if (result.isEmpty()) {
            FileSummaries.print("Would rewrite", optimize.getFiles(), terminal);
            terminal.line("They would become " + Text.count(optimize.getBins().size(), "file") + ". " + howToApply());
        } else {
            FileSummaries.print("Rewrote", optimize.getFiles(), terminal);
            FileSummaries.print("Added", result.get().getAddedFiles(), terminal);
            terminal.line("Committed version" + (versions.size() == 1 ? " " : "s ")
                    + String.join(", ", JsonPrinter.texts(versions)) + ". The old files stay until a vacuum.");
        }
    }

    private RewritePlanner planner() {
        RewritePlanner all = RewritePlanner.of(wholeLog(table).snapshot());
        RewritePlanner zoned = filter.zone == null ? all : all.inZone(filter.zone);
        RewritePlanner sized = targetSize == null ? zoned : zoned.targetFileSize(targetSize);
        RewritePlanner planner = purge ? sized.purgingAll() : sized;
        try {
            return filter.condition().map(planner::filter).orElse(planner);
        } catch (ExpressionException e) {
            throw e;
        } catch (IllegalArgumentException e) {
            throw wrongUsage("--where: " + e.getMessage());
        }
    }
}

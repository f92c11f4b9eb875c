package dev.deltalog.cli;

import dev.deltalog.cli.internal.json.MaintainLine;
import dev.deltalog.cli.internal.json.MaintainLineJson;
import dev.deltalog.duckdb.Optimize;
import dev.deltalog.runtime.maintenance.FileSummary;
import dev.deltalog.runtime.maintenance.LakeMaintenance;
import dev.deltalog.runtime.maintenance.MaintenanceResult;
import dev.deltalog.runtime.maintenance.Tables;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "maintain",
        header = "Verify many tables, and checkpoint, clean up and vacuum where due.",
        description =
                "Shallow clones are marked first. A table that fails does not stop the others, but makes the exit status 1.",
        footer = {"  deltalog maintain /data", "  deltalog maintain s3a://lake --optimize --apply --jobs 8 --json"})
final class MaintainCommand extends PlanCommand {
    @Parameters(paramLabel = "ROOT", description = LakeLines.ROOT)
    String root = "";

    @Option(
            names = "--jobs",
            order = 1,
            paramLabel = "N",
            description = "How many tables to work on at once. The default is 4.")
    int jobs = 4;

    @Option(names = "--optimize", order = 2, description = "Also merge small files where that is due, with DuckDB.")
    boolean optimize;

    @Mixin
    MemoryLimitOption memory = new MemoryLimitOption();

    @Override
    void execute(Terminal terminal) {
        if (jobs < 1) {
            throw wrongUsage("--jobs must be at least 1, but is " + jobs);
        }
        Tables tables = tablesOf(root, terminal);
        LakeMaintenance plan = optimize
                ? LakeMaintenance.plan(tables, jobs, planner -> Optimize.plan(planner, memory.bytes))
                : LakeMaintenance.plan(tables, jobs);
        List<MaintenanceResult> results = applyIfAsked(plan).orElseGet(plan::preview);
        long failed = results.stream()
                .filter(result -> result.getFailure().isPresent())
                .count();
        if (failed > 0) {
            foundFault();
        }
        Warnings.print(plan.getWarnings(), terminal);
        Map<String, String> keys = new HashMap<>();
        tables.getLogs().forEach((key, log) -> keys.put(LakeLines.locationOf(log), key));
        for (MaintenanceResult result : results) {
            String key = keys.getOrDefault(result.getLocation(), result.getLocation());
            if (json) {
                printJson(key, result, terminal);
            } else {
                print(key, result, terminal);
            }
        }
        long due = results.stream()
                .filter(result ->
                        result.getFailure().isEmpty() && !deeds(result).isEmpty())
                .count();
        long bytes = results.stream()
                .flatMap(result -> Stream.concat(result.getLogFiles().stream(), result.getVacuumedFiles().stream()))
                .mapToLong(FileSummary::getSizeInBytes)
                .sum();
        if (!json) {
            terminal.line(Text.count(results.size(), "table") + ": " + Text.number(due)
                    + (apply ? " maintained, " : " due, ") + Text.number(results.size() - due - failed)
                    + " up to date, " + Text.number(failed) + " failed.");
            if (due > 0 || bytes > 0) {
                terminal.line(
                        apply
                                ? "Freed " + Text.bytes(bytes) + "."
                                : "Would free " + Text.bytes(bytes) + ". " + howToApply());
            }
        }
    }

    private void printJson(String key, MaintenanceResult result, Terminal terminal) {
        MaintainLine line = MaintainLine.builder()
                .applied(apply)
                .checkpointVersion(result.getCheckpointVersion())
                .rewrittenFiles(result.getRewrittenFiles())
                .logFiles(result.getLogFiles())
                .vacuumedFiles(result.getVacuumedFiles())
                .markedSources(result.getMarkedSources())
                .warnings(result.getWarnings())
                .build();
        JsonPrinter.print(
                terminal,
                LakeLines.table(key, result.getLocation()),
                MaintainLineJson.toJson(line),
                result.getFailure().map(LakeLines::failure).orElse("{}"));
    }

    /** A table that needs nothing gets no line. */
    private void print(String key, MaintenanceResult result, Terminal terminal) {
        List<String> lines = deeds(result);
        result.getWarnings().forEach(warning -> lines.add("warning: " + warning));
        result.getFailure().ifPresent(failure -> lines.add("FAILED: " + failure.getError()));
        if (!lines.isEmpty()) {
            terminal.heading(key);
            lines.forEach(line -> terminal.line("  " + line));
        }
    }

    private List<String> deeds(MaintenanceResult result) {
        List<String> deeds = new ArrayList<>();
        result.getMarkedSources()
                .forEach(source -> deeds.add((apply ? "marked" : "would mark") + " as a clone of " + source));
        result.getRewrittenFiles()
                .ifPresent(files -> deeds.add((apply ? "rewrote " : "would rewrite ") + amount(files, "file")));
        result.getCheckpointVersion()
                .ifPresent(version -> deeds.add((apply ? "checkpointed" : "would checkpoint") + " version " + version));
        result.getLogFiles().ifPresent(files -> deeds.add(deletion(files, "expired log file")));
        result.getVacuumedFiles().ifPresent(files -> deeds.add(deletion(files, "unneeded file")));
        return deeds;
    }

    private String deletion(FileSummary files, String noun) {
        return (apply ? "deleted " : "would delete ") + amount(files, noun);
    }

    private static String amount(FileSummary files, String noun) {
        return Text.count(files.getCount(), noun) + ", " + Text.bytes(files.getSizeInBytes());
    }
}

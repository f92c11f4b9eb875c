package dev.deltalog.cli;

import dev.deltalog.cli.internal.json.AnalyzeLine;
import dev.deltalog.cli.internal.json.AnalyzeLineJson;
import dev.deltalog.duckdb.RowStatistics;
import dev.deltalog.runtime.CommitResult;
import dev.deltalog.runtime.maintenance.Analyze;
import java.util.Optional;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "analyze",
        header = "Show which files need other statistics, and commit those only with --apply.",
        description =
                "It fills in statistics from the footers of the live files, and takes back bounds that may be false. No row changes.",
        footer = {"  deltalog analyze /data/orders", "  deltalog analyze /data/orders --from-rows --apply"})
final class AnalyzeCommand extends PlanCommand {
    @Parameters(paramLabel = "TABLE", description = TABLE)
    String table = "";

    @Option(
            names = "--from-rows",
            order = 1,
            description = "Read the rows, with DuckDB, for the statistics that footers cannot give.")
    boolean fromRows;

    @Override
    void execute(Terminal terminal) {
        Analyze analyze = fromRows ? RowStatistics.plan(wholeLog(table)) : Analyze.plan(wholeLog(table));
        Optional<CommitResult> result = commitIfAsked(analyze, terminal);
        if (json) {
            AnalyzeLine line = AnalyzeLine.builder()
                    .applied(apply)
                    .version(result.map(CommitResult::getVersion))
                    .files(analyze.getFiles())
                    .distrustedFiles(analyze.getDistrustedFiles())
                    .filesWithoutBounds(analyze.getFilesWithoutBounds())
                    .warnings(analyze.getWarnings())
                    .build();
            JsonPrinter.print(terminal, AnalyzeLineJson.toJson(line), result);
            return;
        }
        FileSummaries.print(
                apply ? "Revised the statistics of" : "Would revise the statistics of", analyze.getFiles(), terminal);
        FileSummaries.print(
                apply ? "Took back doubtful values of" : "Would take back doubtful values of",
                analyze.getDistrustedFiles(),
                terminal);
        FileSummaries.printWithoutBounds(analyze.getFilesWithoutBounds(), terminal);
        terminal.line(result.map(committed -> "Committed version " + committed.getVersion() + ".")
                .orElse(analyze.getFiles().getCount() == 0 ? "No statistics to change." : howToApply()));
    }
}

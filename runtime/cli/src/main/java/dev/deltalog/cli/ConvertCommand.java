package dev.deltalog.cli;

import dev.deltalog.cli.internal.json.ConvertLine;
import dev.deltalog.cli.internal.json.ConvertLineJson;
import dev.deltalog.model.DeltaLogException;
import dev.deltalog.model.types.StructType;
import dev.deltalog.runtime.CommitResult;
import dev.deltalog.runtime.DeltaLog;
import dev.deltalog.runtime.maintenance.Convert;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "convert",
        header = "Show the table that a directory of Parquet files would become, and create it only with --apply.",
        description =
                "The files stay where they are, and only their footers are read. Stop the directory's writers first.",
        footer = {
            "  deltalog convert /data/clicks",
            "  deltalog convert /data/visits --partition-by \"day DATE, zone STRING\" --apply"
        })
final class ConvertCommand extends PlanCommand {
    @Parameters(paramLabel = "DIR", description = "A path or URI.")
    String directory = "";

    @Option(
            names = "--partition-by",
            order = 1,
            paramLabel = "COLUMNS",
            description =
                    "The columns that the directories name, outermost first, with their SQL types. Leave it out to get a suggestion.")
    List<String> partitionBy = new ArrayList<>();

    @Option(names = "--property", order = 2, paramLabel = "KEY=VALUE", description = "A table property.")
    List<String> properties = new ArrayList<>();

    @Override
    void execute(Terminal terminal) {
        if (catalog.isGiven()) {
            throw wrongUsage("convert takes a directory, which no catalog knows yet: leave out --catalog");
        }
        DeltaLog log = wholeLog(directory);
        Convert convert = Convert.plan(log, partitionSchema(), PropertyOptions.parse(this, "--property", properties));
        if (convert.isAlreadyTable() && !properties.isEmpty()) {
            terminal.error("warning: the table exists already, so --property sets nothing. Use deltalog alter --set");
        }
        Optional<CommitResult> result = commitIfAsked(convert, terminal);
        if (json) {
            ConvertLine line = ConvertLine.builder()
                    .applied(apply)
                    .location(log.getTableRoot().toString())
                    .alreadyTable(convert.isAlreadyTable())
                    .version(result.map(CommitResult::getVersion))
                    .files(convert.getFiles())
                    .filesWithoutBounds(convert.getFilesWithoutBounds())
                    .emptyFiles(convert.getEmptyFiles())
                    .metadata(convert.getMetadata())
                    .protocol(convert.getProtocol())
                    .warnings(convert.getWarnings())
                    .build();
            JsonPrinter.print(terminal, ConvertLineJson.toJson(line), result);
        } else if (convert.isAlreadyTable()) {
            terminal.line("Nothing to convert: " + log.getTableRoot() + " is a Delta table already.");
        } else {
            FileSummaries.print(apply ? "Added" : "Would add", convert.getFiles(), terminal);
            FileSummaries.printWithoutBounds(convert.getFilesWithoutBounds(), terminal);
            FileSummaries.print("Left out as empty or as folder markers:", convert.getEmptyFiles(), terminal);
            terminal.line("Columns: " + convert.getMetadata().schema().toSqlColumns());
            if (convert.getMetadata().schema().getFields().stream()
                    .anyMatch(field -> field.columnId().isPresent())) {
                terminal.line("Column mapping is on, with the names in the files. Readers must support it.");
            }
            terminal.line(
                    apply
                            ? "Converted " + log.getTableRoot() + ", as version 0."
                            : "Would convert " + log.getTableRoot() + ". " + howToApply());
        }
    }

    private StructType partitionSchema() {
        try {
            return partitionBy.isEmpty() ? StructType.of() : StructType.fromSql(String.join(", ", partitionBy));
        } catch (DeltaLogException e) {
            throw wrongUsage("--partition-by takes names with types, as in \"day DATE\". " + e.getMessage());
        }
    }
}

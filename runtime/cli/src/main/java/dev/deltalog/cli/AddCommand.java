package dev.deltalog.cli;

import dev.deltalog.cli.internal.json.AddLine;
import dev.deltalog.cli.internal.json.AddLineJson;
import dev.deltalog.model.AddFile;
import dev.deltalog.runtime.CommitResult;
import dev.deltalog.runtime.DeltaLog;
import dev.deltalog.runtime.Snapshot;
import dev.deltalog.runtime.datafiles.DataFiles;
import dev.deltalog.runtime.maintenance.FileSummary;
import dev.deltalog.runtime.maintenance.Register;
import java.io.File;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import org.apache.hadoop.fs.Path;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "add",
        header = "Register Parquet files in a table, as one new version.",
        description =
                "The files stay where they are. Nothing is written unless all fit the table, and one that it holds already is skipped.",
        footer = {
            "  deltalog add /data/orders /data/orders/day=2025-03-04/*.parquet",
            "  deltalog add s3://bucket/orders incoming/batch-7.parquet --partition day=2025-03-04"
        })
final class AddCommand extends ChangingCommand {

    @Parameters(index = "0", paramLabel = "TABLE", description = TABLE)
    String table = "";

    @Parameters(
            index = "1..*",
            arity = "1..*",
            paramLabel = "FILE",
            description =
                    "A path or URI. A relative path starts at the table or, for a local table, at the working directory.")
    List<String> files = new ArrayList<>();

    @Option(
            names = "--partition",
            order = 1,
            paramLabel = "COLUMN=VALUE",
            description =
                    "A partition value of all the files, instead of those in their directories. An empty one is null.")
    List<String> partition = new ArrayList<>();

    @Option(
            names = "--row-duties-met",
            order = 2,
            split = ",",
            paramLabel = "FEATURE",
            description = "Declare that the data files meet what this feature asks of rows.")
    List<String> rowDuties = new ArrayList<>();

    @Override
    void execute(Terminal terminal) {
        TableAddress address = wholeTable(table);
        DeltaLog log = address.log();
        Snapshot snapshot = log.snapshot();
        Register register =
                Register.plan(snapshot, describe(snapshot, log.getTableRoot()), rowDuties.toArray(String[]::new));
        List<String> skipped = register.getSkippedPaths();
        Map<String, FileSummary> withoutBounds = register.getFilesWithoutBounds();
        Optional<CommitResult> result = commitIfAsked(register, terminal);
        FileSummary added = register.getFiles();
        if (json) {
            AddLine line = AddLine.builder()
                    .applied(!dryRun)
                    .version(result.map(CommitResult::getVersion))
                    .files(added)
                    .filesWithoutBounds(withoutBounds)
                    .skipped(skipped)
                    .warnings(result.map(CommitResult::getWarnings).orElse(List.of()))
                    .build();
            JsonPrinter.print(terminal, AddLineJson.toJson(line), result);
        } else {
            FileSummaries.print(dryRun ? "Would add" : "Added", added, terminal);
            FileSummaries.printWithoutBounds(withoutBounds, terminal);
            if (!skipped.isEmpty()) {
                terminal.line("Skipped " + Text.count(skipped.size(), "file") + " that the table holds already.");
            }
            terminal.line(
                    result.map(committed -> "Committed version " + committed.getVersion() + " of " + address + ".")
                            .orElse(added.getCount() == 0 ? "Nothing to add." : "Would commit to " + address + "."));
        }
    }

    private List<AddFile> describe(Snapshot snapshot, Path root) {
        DataFiles dataFiles = DataFiles.of(snapshot);
        List<Path> locations =
                files.stream().map(file -> locate(file, dataFiles, root)).toList();
        Map<String, @Nullable String> values = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
        PropertyOptions.pairs(this, "--partition", partition).forEach((column, value) -> {
            if (values.put(column, value) != null) {
                throw wrongUsage("--partition names " + column + " twice, ignoring case");
            }
        });
        values.replaceAll((column, value) -> "".equals(value) ? null : value);
        return partition.isEmpty() ? dataFiles.describeAll(locations) : dataFiles.describeAll(locations, values);
    }

    private Path locate(String file, DataFiles dataFiles, Path root) {
        Path inTable = dataFiles.locate(file);
        boolean isLocal = "file".equals(root.toUri().getScheme());
        File here = new File(file);
        if (!isLocal || here.isAbsolute() || !here.exists()) {
            return inTable;
        }
        Path fromHere = new Path("file", null, normalized(here).toString());
        File there = new File(inTable.toUri().getPath());
        if (there.exists() && !normalized(there).equals(normalized(here))) {
            throw wrongUsage(file + " may be " + fromHere + " or " + inTable + ": give the whole path");
        }
        return fromHere;
    }

    /** Unlike Hadoop's paths, this knows that ".." at the root stays there. */
    private static java.nio.file.Path normalized(File file) {
        return file.toPath().toAbsolutePath().normalize();
    }
}

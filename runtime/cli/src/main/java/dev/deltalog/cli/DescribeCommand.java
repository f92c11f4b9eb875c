package dev.deltalog.cli;

import dev.deltalog.cli.internal.json.DescribeLine;
import dev.deltalog.cli.internal.json.DescribeLineJson;
import dev.deltalog.cli.internal.json.DetailJson;
import dev.deltalog.model.DeltaLogException;
import dev.deltalog.model.Metadata;
import dev.deltalog.model.Secrets;
import dev.deltalog.model.types.StructField;
import dev.deltalog.model.types.StructType;
import dev.deltalog.runtime.Snapshot;
import dev.deltalog.runtime.TableFeatures;
import dev.deltalog.runtime.UnsupportedTableException;
import dev.deltalog.runtime.maintenance.Health;
import dev.deltalog.runtime.maintenance.HealthReport;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "describe",
        header = "Show a table's version, protocol, size, columns, properties and health.",
        footer = {
            "  deltalog describe docs/examples/orders --detail",
            "  deltalog describe docs/examples/orders@v1 --json"
        })
final class DescribeCommand extends TravelCommand {
    @Parameters(paramLabel = "TABLE", description = TABLE_AT)
    String table = "";

    @Option(
            names = "--detail",
            order = 1,
            description =
                    "Read every file action, and add row counts, the largest partitions and a histogram of file sizes.")
    boolean detail;

    private Optional<HealthReport> health = Optional.empty();
    private Optional<String> whyNoFiles = Optional.empty();

    @Override
    boolean readsOnlyTheLog() {
        return true;
    }

    @Override
    void execute(Terminal terminal) {
        describe(snapshot(table), terminal);
    }

    private void describe(Snapshot snapshot, Terminal terminal) {
        Optional<FileProfile> profile =
                detail ? Optional.of(FileProfile.of(snapshot, terminal.progress())) : Optional.empty();
        try {
            health = Optional.of(Health.of(snapshot));
        } catch (UnsupportedTableException e) {
            // Even if the files cannot be listed, the metadata is still shown.
            whyNoFiles = Optional.ofNullable(e.getMessage());
        }
        if (json) {
            JsonPrinter.print(
                    terminal,
                    DescribeLineJson.toJson(toJson(snapshot)),
                    profile.map(FileProfile::detail).map(DetailJson::toJson).orElse("{}"));
            return;
        }
        try (TextTable facts = new TextTable(terminal, "", "")) {
            addFacts(snapshot, facts);
            profile.ifPresent(present -> present.addFacts(facts));
        }
        printColumns(snapshot, terminal);
        printNamed(
                terminal,
                "PROPERTY",
                "VALUE",
                Secrets.shown(snapshot.getMetadata().getConfiguration()),
                String::valueOf);
        printNamed(
                terminal,
                "APPLICATION",
                ">VERSION",
                snapshot.getTransactions(),
                txn -> Long.toString(txn.getVersion()));
        printNamed(
                terminal,
                "DOMAIN",
                "CONFIGURATION",
                snapshot.getDomainMetadata(),
                domain -> Secrets.shown(domain.getDomain(), domain.getConfiguration()));
        profile.ifPresent(present -> present.printSections(terminal));
        health.ifPresent(present -> HealthSection.print(present, terminal));
    }

    private DescribeLine toJson(Snapshot snapshot) {
        TableFeatures features = snapshot.getFeatures();
        return DescribeLine.builder()
                .location(snapshot.getTableRoot().toString())
                .version(snapshot.getVersion())
                .timestamp(snapshot.timestamp().map(Text::time))
                .protocol(snapshot.getProtocol())
                .metadata(snapshot.getMetadata())
                .supportedFeatures(features.getSupported())
                .activeFeatures(active(features).map(List::copyOf))
                .unknownFeatures(features.getUnknown())
                .transactions(snapshot.getTransactions().values())
                .domains(snapshot.getDomainMetadata().values())
                .numFiles(health.map(report -> report.getFiles().getCount()))
                .sizeInBytes(health.map(report -> report.getFiles().getSizeInBytes()))
                .health(health)
                .filesUnavailable(whyNoFiles)
                .build();
    }

    private void addFacts(Snapshot snapshot, TextTable facts) {
        Metadata metadata = snapshot.getMetadata();
        metadata.getName().ifPresent(name -> facts.row("Name", name));
        metadata.getDescription().ifPresent(text -> facts.row("Description", text));
        facts.row("Location", snapshot.getTableRoot().toString());
        facts.row("Id", metadata.getId());
        metadata.getCreatedTime().ifPresent(time -> facts.row("Created", Text.time(time)));
        facts.row(
                "Version",
                snapshot.getVersion()
                        + snapshot.timestamp()
                                .map(time -> ", committed " + Text.time(time))
                                .orElse(""));
        facts.row("Protocol", Summaries.versions(snapshot.getProtocol()));
        addFeatures(snapshot.getFeatures(), facts);
        addList(facts, "Partitioned by", metadata.getPartitionColumns());
        health.map(HealthReport::getFiles).ifPresent(files -> facts.row("Files", HealthSection.describe(files)));
        whyNoFiles.ifPresent(reason -> facts.row("Files", "unknown: " + reason));
    }

    private static void addFeatures(TableFeatures features, TextTable facts) {
        Optional<Set<String>> active = active(features);
        List<String> others = new ArrayList<>(features.getSupported());
        others.removeAll(active.orElse(Set.of()));
        others.removeAll(features.getUnknown());
        addList(facts, "Active features", active.orElse(Set.of()));
        addList(facts, active.isPresent() ? "Idle features" : "Features", others);
        addList(facts, "Unknown features", features.getUnknown());
    }

    /** The active features, or empty if they depend on a schema or a table property that cannot be read. */
    private static Optional<Set<String>> active(TableFeatures features) {
        try {
            return Optional.of(features.getActive());
        } catch (DeltaLogException e) {
            return Optional.empty();
        }
    }

    private static void addList(TextTable facts, String title, Collection<String> names) {
        if (!names.isEmpty()) {
            facts.row(title, String.join(", ", names));
        }
    }

    private static void printColumns(Snapshot snapshot, Terminal terminal) {
        terminal.blankLine();
        StructType schema;
        try {
            schema = snapshot.getSchema();
        } catch (DeltaLogException e) {
            terminal.line("The columns are unknown: " + e.getMessage());
            return;
        }
        try (TextTable columns = new TextTable(terminal, "COLUMN", "TYPE", "")) {
            addColumns(schema, "", columns);
        }
    }

    private static void addColumns(StructType struct, String indent, TextTable columns) {
        for (StructField field : struct.getFields()) {
            String notes = (field.isNullable() ? "" : "not null  ")
                    + field.comment().map(Summaries::brief).orElse("");
            columns.row(
                    indent + field.getName(),
                    field.getType() instanceof StructType
                            ? "struct"
                            : field.getType().toString(),
                    notes);
            if (field.getType() instanceof StructType inner) {
                addColumns(inner, indent + "  ", columns);
            }
        }
    }

    private static <T extends @Nullable Object> void printNamed(
            Terminal terminal, String nameTitle, String valueTitle, Map<String, T> values, Function<T, String> show) {
        if (!values.isEmpty()) {
            terminal.blankLine();
            try (TextTable rows = new TextTable(terminal, nameTitle, valueTitle)) {
                new TreeMap<>(values).forEach((name, value) -> rows.row(name, Summaries.brief(show.apply(value))));
            }
        }
    }
}

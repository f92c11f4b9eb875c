package dev.deltalog.cli;

import dev.deltalog.model.DeltaLogException;
import dev.deltalog.model.Metadata;
import dev.deltalog.model.StringMap;
import dev.deltalog.model.types.StructField;
import dev.deltalog.model.types.StructType;
import dev.deltalog.runtime.Transaction;
import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "create",
        header = "Create an empty table.",
        description = "Its protocol is the lowest that the columns and the properties need.",
        footer = {
            "  deltalog create /data/events --schema \"id BIGINT NOT NULL, day DATE\" --partition-by day",
            "  deltalog create /data/points --schema \"id INT, s STRUCT<x: INT>\" --cluster-by s.x --property delta.enableDeletionVectors=true"
        })
final class CreateCommand extends ChangingCommand {
    private static final String OPERATION = "CREATE TABLE";

    @Parameters(paramLabel = "TABLE", description = TABLE)
    String table = "";

    @Option(
            names = "--schema",
            order = 1,
            required = true,
            paramLabel = "COLUMNS",
            description = "The columns, in SQL.")
    String schema = "";

    @Option(
            names = "--partition-by",
            order = 2,
            split = ColumnOptions.COMMA,
            splitSynopsisLabel = ",",
            paramLabel = "COLUMN",
            description = "The partition columns, by their names in the schema.")
    List<String> partitionBy = new ArrayList<>();

    @Option(
            names = "--cluster-by",
            order = 3,
            split = ColumnOptions.COMMA,
            splitSynopsisLabel = ",",
            paramLabel = "COLUMN",
            description = "Up to four clustering columns.")
    List<String> clusterBy = new ArrayList<>();

    @Option(names = "--property", order = 4, paramLabel = "KEY=VALUE", description = "A table property.")
    List<String> properties = new ArrayList<>();

    @Override
    boolean readsOnlyTheLog() {
        return true;
    }

    @Override
    void execute(Terminal terminal) {
        StructType columns = ColumnOptions.definitions(this, "--schema", schema);
        Metadata metadata = Metadata.builder()
                .schemaString(columns.toJson())
                .partitionColumns(partitionBy.stream()
                        .map(ColumnOptions::name)
                        .map(name ->
                                columns.field(name).map(StructField::getName).orElse(name))
                        .toList())
                .configuration(StringMap.copyOf(PropertyOptions.parse(this, "--property", properties)))
                .build();
        TableAddress address = wholeTable(table);
        if (address.exists()) {
            throw new DeltaLogException("the table " + address + " exists already. To change it, use deltalog alter");
        }
        Transaction transaction = create(address, metadata, terminal).clusterBy(ColumnOptions.clustering(clusterBy));
        commit(address, transaction, OPERATION, List.of()).print(json, terminal);
    }
}

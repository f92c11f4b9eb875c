package dev.deltalog.benchmarks;

import java.io.IOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** The tables that are more than a number of commits. */
enum SpecialTable implements Table {
    /** {@link Workload#CHECKPOINT}, and a commit that asks for statistics as a struct. */
    STRUCT_STATS,
    /** A million files, all in a checkpoint by deltalog. */
    ORDERED,
    ORDERED_V2,
    /** 50,000 files with one V2 checkpoint. */
    ONE_CHECKPOINT,
    /** The same, and 50 incremental checkpoints that share its sidecars. */
    SHARED_SIDECARS,
    /** 300 files with statistics on 300 columns. */
    WIDE,
    /** The same, on 3,000 columns. */
    VERY_WIDE,
    VERY_WIDE_STRUCT,
    /** A commit with one add of 300 MB. */
    OVERSIZE;

    private static final Map<String, String> AS_STRUCT = Map.of("delta.checkpoint.writeStatsAsStruct", "true");

    private static final String V2_COMMIT = Dialect.V2.protocol() + LogWriter.metadata(Dialect.V2.properties());

    @Override
    public void make(Path table, Workloads others) throws IOException {
        int wideFiles = others.smoke() ? 3 : 300;
        switch (this) {
            case STRUCT_STATS -> extend(table, others, Workload.CHECKPOINT, LogWriter.metadata(AS_STRUCT));
            case ORDERED -> checkpointAfter(table, others, LogWriter.metadata(Map.of()));
            case ORDERED_V2 -> checkpointAfter(table, others, V2_COMMIT);
            case ONE_CHECKPOINT, SHARED_SIDECARS -> {
                extend(table, others, Workload.FIFTY_THOUSAND, V2_COMMIT);
                others.makeByDeltalog("Checkpoint", table, this == ONE_CHECKPOINT ? 0 : others.smoke() ? 2 : 50);
            }
            case WIDE -> wide(table, 300, wideFiles, Map.of());
            case VERY_WIDE -> wide(table, 3000, wideFiles, Map.of());
            case VERY_WIDE_STRUCT -> wide(table, 3000, wideFiles, AS_STRUCT);
            case OVERSIZE ->
                create(
                        table,
                        LogWriter.metadata(Map.of()),
                        1,
                        file -> "x".repeat(others.smoke() ? 50_000_000 : 300_000_000));
        }
    }

    private static void extend(Path table, Workloads others, Workload base, String commit) throws IOException {
        Folders.copyLog(others.table(base), table);
        long next = base.commits(others.smoke()) + (long) Workload.COMMITS_AFTER_CHECKPOINT;
        Files.writeString(LogWriter.commitFile(table, next), commit);
    }

    private static void checkpointAfter(Path table, Workloads others, String commit) throws IOException {
        extend(table, others, Workload.MILLION, commit);
        others.checkpointByDeltalog(table);
        Folders.keepOnlyLatestVersion(table);
    }

    private static void wide(Path table, int columns, int files, Map<String, String> more) throws IOException {
        Map<String, String> properties = new TreeMap<>(more);
        properties.put("delta.dataSkippingNumIndexedCols", "-1");
        List<String> fields = IntStream.range(0, columns)
                .mapToObj(i -> LogWriter.field("column_" + i, "long"))
                .toList();
        create(
                table,
                LogWriter.metadata(fields, properties),
                files,
                file -> "{\"numRecords\":1000,\"minValues\":" + figures(columns, file) + ",\"maxValues\":"
                        + figures(columns, file + 1_000_000) + ",\"nullCount\":" + figures(columns, 0) + "}");
    }

    private static String figures(int columns, int least) {
        return IntStream.range(0, columns)
                .mapToObj(i -> "\"column_" + i + "\":" + (least + i % 100))
                .collect(Collectors.joining(",", "{", "}"));
    }

    private static void create(Path table, String metadata, int files, IntFunction<String> statistics)
            throws IOException {
        Files.createDirectories(table.resolve("_delta_log"));
        try (Writer out = Files.newBufferedWriter(LogWriter.commitFile(table, 0))) {
            out.write(LogWriter.PROTOCOL + metadata);
            for (int file = 0; file < files; file++) {
                out.write(
                        LogWriter.add("part-" + file + ".parquet", LogWriter.FIRST_DAY, 1, 1, statistics.apply(file)));
            }
        }
    }
}

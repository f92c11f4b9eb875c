package dev.deltalog.benchmarks;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The nightly job on many small tables, against Spark's VACUUM, and beside a large table in a small heap. */
record Lake(Runner runner) {
    static final Job AGAINST_SPARK = Job.of("maintain", runner -> new Lake(runner).againstSpark());
    static final Job IN_SMALL_HEAP = Job.of("maintain-memory", runner -> new Lake(runner).inSmallHeap());

    private static final int TABLES = 300;
    private static final int SPARK_WARM_UP_TABLES = 3;
    /** Each commit but the first removes one file, and one more than the checkpoint interval makes a checkpoint due. */
    private static final int COMMITS = 12;

    private static final int ADDS = 10;

    private Row againstSpark() throws IOException {
        Map<String, Double> times = new HashMap<>();
        times.put(Options.OURS, (double)
                run(Options.OURS, List.of(), tables(), false).get(0).nanos());
        if (runner.options().libraries().contains(Options.SPARK)) {
            List<Sample> each = run(
                    Options.SPARK,
                    Workloads.SPARK_OPTIONS,
                    SPARK_WARM_UP_TABLES + runner.options().runs(),
                    false);
            // A result leaves out its first sample.
            Result warm = new Result(each.subList(SPARK_WARM_UP_TABLES - 1, each.size()));
            times.put(Options.SPARK, Metric.TIME.median(warm) * tables());
        }
        return Comparison.row(
                "Maintain 300 small tables (Spark: scaled from a few)", times, List.of(Options.SPARK), 10);
    }

    private Row inSmallHeap() throws IOException {
        String nights = run(Options.OURS, Jvms.heap(512), tables(), true).stream()
                .map(night -> Metric.TIME.format((double) night.nanos()))
                .collect(Collectors.joining("; "));
        return Row.of("Maintain 300 small tables and one of 1,000,000 files; again", "512m", nights);
    }

    private int tables() {
        return runner.options().smoke() ? 3 : TABLES;
    }

    /** The large table is maintained twice, as the second run has two checkpoints to compare. */
    private List<Sample> run(String library, List<String> jvmOptions, int tables, boolean withLargeTable)
            throws IOException {
        Path lake = Files.createTempDirectory(
                Files.createDirectories(runner.options().cache()), "lake-");
        try {
            List<Path> small = new ArrayList<>();
            for (int i = 0; i < tables; i++) {
                Path table = Files.createDirectory(lake.resolve("table-" + i));
                LogWriter.storingFilesIn(table).commits(table, COMMITS, ADDS);
                small.add(table);
            }
            if (withLargeTable) {
                Folders.copyLog(runner.workloads().table(Workload.MILLION), lake.resolve("large"));
            }
            System.err.println("Running " + library + " on " + tables + " tables");
            String mainClass = "dev.deltalog.benchmarks." + library + ".LakeJob";
            List<Sample> samples = new ArrayList<>();
            for (int night = 0; night < (withLargeTable ? 2 : 1); night++) {
                runner.jvms().run(library, jvmOptions, mainClass, lake.toString()).stream()
                        .filter(line -> line.startsWith(Sample.PREFIX))
                        .map(Sample::parse)
                        .forEach(samples::add);
            }
            for (Path table : small) {
                checkVacuumed(library, table);
            }
            return samples;
        } finally {
            Folders.delete(lake);
        }
    }

    private static void checkVacuumed(String library, Path table) throws IOException {
        try (Stream<Path> files = Files.walk(table)) {
            long left = files.filter(file -> !file.startsWith(table.resolve("_delta_log")) && Files.isRegularFile(file))
                    .count();
            if (left != COMMITS * ADDS - (COMMITS - 1)) {
                throw new IllegalStateException(library + " left " + left + " files in " + table);
            }
        }
    }
}

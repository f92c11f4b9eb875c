package dev.deltalog.benchmarks;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;

/** The nightly job on many small tables, against Spark's VACUUM, and beside a large table in a small heap. */
record Lake(Runner runner) {
    private static final String AGAINST_SPARK = "maintain";
    private static final String IN_SMALL_HEAP = "maintain-memory";
    static final List<String> NAMES = List.of(AGAINST_SPARK, IN_SMALL_HEAP);

    private static final int TABLES = 300;
    private static final int SPARK_WARM_UP_TABLES = 3;
    /** Each commit but the first removes one file, and one more than the checkpoint interval makes a checkpoint due. */
    private static final int COMMITS = 12;

    private static final int ADDS = 10;

    /** Prints a row for each chosen job. Throws if a library leaves other files than it should. */
    void measure() throws IOException {
        Options options = runner.options();
        if (NAMES.stream().noneMatch(options.jobs()::contains)
                || !options.libraries().contains(Options.OURS)) {
            return;
        }
        int tables = options.smoke() ? 3 : TABLES;
        System.out.println("\n| Job | deltalog | Spark | Times faster | Goal |\n|---|---|---|---|---|");
        if (options.jobs().contains(AGAINST_SPARK)) {
            double ours = seconds(run(Options.OURS, List.of(), tables, false).get(0));
            String rival = "not run | ";
            if (options.libraries().contains(Options.SPARK)) {
                List<Sample> samples =
                        run(Options.SPARK, Workloads.SPARK_OPTIONS, SPARK_WARM_UP_TABLES + options.runs(), false);
                double sparks = new Result("", samples).last(options.runs()).seconds() * tables;
                rival = String.format(
                        Locale.ROOT, "%.0f s, scaled from %d tables | %.1fx", sparks, options.runs(), sparks / ours);
            }
            System.out.printf(
                    Locale.ROOT,
                    "| Maintain %d small tables, in a new JVM | %.2f s | %s | 10x |%n",
                    TABLES,
                    ours,
                    rival);
        }
        if (options.jobs().contains(IN_SMALL_HEAP)) {
            List<Sample> nights = run(Options.OURS, List.of("-Xmx512m", "-XX:+ExitOnOutOfMemoryError"), tables, true);
            System.out.printf(
                    Locale.ROOT,
                    "| Maintain them and 1,000,000 files under `-Xmx512m`; again | %.2f s; %.2f s | | | completes |%n",
                    seconds(nights.get(0)),
                    seconds(nights.get(1)));
        }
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

    private static double seconds(Sample sample) {
        return sample.nanos() / 1e9;
    }
}

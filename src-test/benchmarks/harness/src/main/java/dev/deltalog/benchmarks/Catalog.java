package dev.deltalog.benchmarks;

import static dev.deltalog.benchmarks.Metric.ALLOCATED;
import static dev.deltalog.benchmarks.Metric.BYTES_READ;
import static dev.deltalog.benchmarks.Metric.CPU;
import static dev.deltalog.benchmarks.Options.KERNEL;
import static dev.deltalog.benchmarks.Options.SPARK;
import static dev.deltalog.benchmarks.Options.STANDALONE;
import static dev.deltalog.benchmarks.SpecialTable.ORDERED;
import static dev.deltalog.benchmarks.SpecialTable.ORDERED_V2;
import static dev.deltalog.benchmarks.SpecialTable.OVERSIZE;
import static dev.deltalog.benchmarks.SpecialTable.STRUCT_STATS;
import static dev.deltalog.benchmarks.SpecialTable.VERY_WIDE;
import static dev.deltalog.benchmarks.SpecialTable.VERY_WIDE_STRUCT;
import static dev.deltalog.benchmarks.SpecialTable.WIDE;
import static dev.deltalog.benchmarks.Task.command;
import static dev.deltalog.benchmarks.Task.launches;
import static dev.deltalog.benchmarks.Task.manyRuns;
import static dev.deltalog.benchmarks.Task.once;
import static dev.deltalog.benchmarks.Task.runs;
import static dev.deltalog.benchmarks.Workload.CHECKPOINT;
import static dev.deltalog.benchmarks.Workload.COMMITS;
import static dev.deltalog.benchmarks.Workload.FEW_COMMITS;
import static dev.deltalog.benchmarks.Workload.FIFTY_THOUSAND;
import static dev.deltalog.benchmarks.Workload.HUGE_COMMITS;
import static dev.deltalog.benchmarks.Workload.MILLION;
import static dev.deltalog.benchmarks.Workload.MILLION_COMMITS;
import static dev.deltalog.benchmarks.Workload.MILLION_IN_JSON;
import static dev.deltalog.benchmarks.Workload.SMALL;
import static dev.deltalog.benchmarks.Workload.TEN_MILLION;
import static dev.deltalog.benchmarks.Workload.THOUSAND;
import static dev.deltalog.benchmarks.Workload.TINY_COMMITS;

import java.util.List;
import java.util.stream.Stream;

/**
 * Every job, in the order of the report. A job is one entry here. Its {@link Task} names a table, and an operation of the libraries'
 * {@link Operations#prepare}. Entries that share a task share its measurement.
 */
final class Catalog {
    private static final List<String> READERS = List.of(KERNEL, STANDALONE);

    /** One table of the report. Its name chooses all its jobs. */
    record Section(String name, List<String> header, List<Job> jobs) {}

    private static final List<Job> AGAINST_READERS = List.of(
            readers("commits", "500 commits of 1,000 adds", runs("read", COMMITS), 10),
            readers("checkpoint", "Checkpoint of 1,000,000 files, 10 commits", runs("read", CHECKPOINT), 8),
            kernel("filter", "That checkpoint, with a filter that keeps 1%", runs("filter", CHECKPOINT), 15),
            readers("tiny", "5,000 commits of 2 adds", runs("read", TINY_COMMITS), 8),
            readers("write", "Write the checkpoint of 1,000,000 files", runs("checkpoint", CHECKPOINT), 5),
            kernel("write-struct", "Write it with `writeStatsAsStruct=true`", runs("checkpoint", STRUCT_STATS), 3),
            readers("startup", "New JVM to first answer, 5 commits", launches("read-by-path", SMALL), 5),
            readers("startup", "The same, given a Hadoop `Configuration`", launches("read", SMALL), 2),
            readers(
                    "startup-checkpoint",
                    "New JVM to first answer, checkpoint of 1,000 files",
                    launches("read-by-path", THOUSAND),
                    2));

    private static final List<Job> OTHER_SHAPES = Stream.of(Shape.values())
            .filter(shape -> shape != Shape.SHORT_LOG)
            .<Job>flatMap(shape -> Stream.of(
                    new Comparison(
                            shape.folder(),
                            shape.title,
                            runs("read", shape),
                            READERS,
                            shape.suitsStandalone() ? READERS : List.of(KERNEL),
                            3),
                    kernel(
                            shape.folder(),
                            "... with a filter that keeps 1%",
                            runs("filter", shape),
                            shape == Shape.WIDE_TEXT_JSON ? 8 : 3)))
            .toList();

    private static final List<Job> AGAINST_LISTING = List.of(
            new ListingMultiple(
                    "follow-snapshot", "Follow a snapshot of 1,000,000 files", runs("follow-snapshot", MILLION), 3),
            new ListingMultiple("diff", "`TableDiff` over 500 commits", runs("diff", COMMITS), 3),
            new ListingMultiple(
                    "bounds",
                    "One bound of each of 1,000,000 files, through `FileStatistics`",
                    runs("bounds", MILLION),
                    3),
            new ListingMultiple("bins", "`RewritePlanner.bins()` of those files", runs("bins", MILLION), 2),
            new ListingMultiple("write-json", "Write each of their adds as JSON", runs("write-json", MILLION), 2.5),
            new ListingMultiple(
                    "history",
                    "`history()` where `commitInfo` comes last in large commits",
                    runs("history", Shape.INFO_LAST),
                    0.3),
            new ListingMultiple("files", "`deltalog files` on 1,000,000 files", command("files", MILLION), 2),
            new ListingMultiple("files", "`deltalog files --json`", command("files --json", MILLION), 2),
            new ListingMultiple("files", "`deltalog describe`", command("describe", MILLION), 1.2));

    private static final List<Job> AGAINST_SPARK = List.of(
            spark("vacuum", "Plan a vacuum of 100,000 files", runs("vacuum", StoredTable.STORED_100000), 5),
            spark("restore", "Restore 100,000 files", runs("restore", StoredTable.STORED_100000), 5),
            spark("clone", "Clone 100,000 files", runs("clone", StoredTable.STORED_100000), 5),
            spark("convert", "Convert 10,000 files", runs("convert", StoredTable.PARQUET_10000), 5),
            spark(
                    "merge",
                    "Merge 15,000 files of 125 MB in all, in 30 partitions",
                    runs("optimize", RowTable.INGESTED),
                    2),
            spark(
                    "merge-flat",
                    "Merge 15,000 such files without partitions",
                    runs("optimize", RowTable.INGESTED_FLAT),
                    2),
            spark("merge-large", "Merge 4 files of 134 MB in all", runs("optimize", RowTable.LARGE_FILES), 1),
            spark("purge", "Purge a tenth of 2,000,000 rows from 16 files", runs("purge", RowTable.VECTORS), 1),
            spark("query", "Query 1% of the rows of the 15,000 files", runs("query", RowTable.INGESTED), 1),
            Lake.AGAINST_SPARK);

    private static final List<Job> MULTIPLES = List.of(
            new Multiple(
                    "partition",
                    "Read one of 365 partitions; all 1,000,000 files",
                    runs("one-partition", ORDERED),
                    runs("read", ORDERED),
                    0.05),
            new Multiple("partition", "The same, in bytes", runs("one-partition", ORDERED), runs("read", ORDERED), 0.05)
                    .in(BYTES_READ),
            new Multiple(
                    "partition",
                    "Read it from a V2 checkpoint; all",
                    runs("one-partition", ORDERED_V2),
                    runs("read", ORDERED_V2),
                    0.05),
            new Multiple(
                    "partition",
                    "`replaceWhere` on that partition; read all",
                    runs("replace-partition", ORDERED),
                    runs("read", ORDERED),
                    0.05),
            new Multiple(
                    "partition",
                    "Remove ten files of ten partitions without a scan; read all",
                    runs("remove-ten", ORDERED),
                    runs("read", ORDERED),
                    0.05),
            new Multiple(
                            "pages",
                            "CPU for 1,000,000 files in pages of 1,000; in one scan",
                            runs("pages", MILLION).heap(512),
                            runs("read", MILLION).heap(512),
                            2)
                    .in(CPU)
                    .withSameAnswer(),
            new Multiple(
                            "pages",
                            "The same in pages of 10,000, each from a new `DeltaLog`",
                            runs("pages-afresh", MILLION).heap(512),
                            runs("read", MILLION).heap(512),
                            2)
                    .in(CPU)
                    .withSameAnswer(),
            new Multiple(
                    "ors",
                    "Filter 50,000 files by an `OR` of 5,000 `(day = ... AND id = ...)`; of 5,000 `id = ...`",
                    runs("paired-ors", FIFTY_THOUSAND),
                    runs("plain-ors", FIFTY_THOUSAND),
                    3),
            new Multiple(
                    "describe",
                    "`./deltalog describe` on 5 commits, with its class data archive; without",
                    command("describe", SMALL),
                    command("describe", SMALL).withoutArchive(),
                    0.5),
            new Multiple(
                            "statistics",
                            "Allocation to build and write `FileStatistics` of 3,000 columns; 300",
                            once("statistics", VERY_WIDE),
                            once("statistics", WIDE),
                            12)
                    .in(ALLOCATED),
            new Multiple(
                    "tenfold",
                    "Read 10,000,000 files in 512 MB; 1,000,000",
                    once("read", TEN_MILLION).heap(512),
                    once("read", MILLION).heap(512),
                    12),
            new Multiple(
                    "tenfold",
                    "Checkpoint 10,000,000 files in 512 MB; 1,000,000",
                    once("checkpoint", TEN_MILLION).heap(512),
                    once("checkpoint", MILLION).heap(512),
                    12),
            new Multiple(
                    "update",
                    "`update()` after one commit, on 1,000,000 files; 1,000",
                    manyRuns("update", CHECKPOINT),
                    manyRuns("update", THOUSAND),
                    1),
            new Multiple(
                    "append",
                    "Blind append, on 1,000,000 files; 1,000",
                    manyRuns("append", CHECKPOINT),
                    manyRuns("append", THOUSAND),
                    1),
            new Multiple(
                    "poll",
                    "An empty poll, at 100,000 commits; 1,000",
                    manyRuns("poll", Shape.LONG_LOG),
                    manyRuns("poll", Shape.SHORT_LOG),
                    3),
            new Multiple(
                    "poll",
                    "An append, at 100,000 commits; 1,000",
                    manyRuns("append-next", Shape.LONG_LOG),
                    manyRuns("append-next", Shape.SHORT_LOG),
                    3),
            new Multiple(
                            "sidecars",
                            "Bytes that `verify` reads with 50 more incremental checkpoints; without",
                            once("verify", SpecialTable.SHARED_SIDECARS),
                            once("verify", SpecialTable.ONE_CHECKPOINT),
                            2)
                    .in(BYTES_READ),
            new Multiple(
                    "linear",
                    "Look up each of 20,000 domains and applications; 2,000",
                    runs("more-domains", SMALL),
                    runs("domains", SMALL),
                    15),
            new Multiple(
                    "linear", "Map 10,000 columns; 1,000", runs("more-mapping", SMALL), runs("mapping", SMALL), 15));

    private static final List<Job> IN_SMALL_HEAPS = List.of(
            within(128, "memory", "Read Spark's checkpoint of 1,000,000 files", "read", CHECKPOINT),
            within(128, "memory", "Read 1,000,000 files from JSON commits alone", "read", MILLION_IN_JSON),
            within(128, "follow", "Follow a snapshot of 1,000,000 files", "follow-snapshot", MILLION),
            within(
                    128,
                    "follow",
                    "Follow two commits of 1,000,000 adds, one with 100,000 removes",
                    "follow-commits",
                    MILLION_COMMITS),
            within(128, "race", "Append while another writer commits 500,000 adds", "race", HUGE_COMMITS),
            within(256, "threads", "16 threads list one snapshot of 1,000,000 files", "shared-reads", CHECKPOINT),
            within(256, "threads", "16 threads list such a table each", "separate-reads", CHECKPOINT),
            within(256, "replace", "`replaceWhere(true)` on 1,000,000 files", "replace", MILLION),
            within(256, "wide", "Checkpoint 300 files with statistics on 3,000 columns", "checkpoint", VERY_WIDE),
            within(256, "wide", "The same, with `writeStatsAsStruct=true`", "checkpoint", VERY_WIDE_STRUCT),
            within(256, "verify-memory", "Verify 1,000,000 files", "verify", MILLION),
            within(256, "verify-memory", "Plan their repair, when all are missing", "repair", MILLION),
            within(256, "verify-memory", "Pack them into bins", "bins", MILLION),
            within(256, "oversize", "Refuse an action of 300 MB, naming its file and line", "refused-read", OVERSIZE),
            within(512, "vacuum-memory", "Plan a vacuum of 1,000,000 files", "vacuum", StoredTable.STORED_1000000),
            within(512, "restore-memory", "Restore 1,000,000 files", "restore", StoredTable.STORED_1000000),
            within(512, "clone-memory", "Clone 1,000,000 files", "clone", StoredTable.STORED_1000000),
            Lake.IN_SMALL_HEAP);

    private static final List<Job> FIGURES = List.of(
            Job.of(
                    "incremental",
                    runner -> Row.of(
                            "A V2 checkpoint of 1,000,000 files; the next after ten appends",
                            Metric.STORED.format((double)
                                            Folders.size(runner.workloads().table(ORDERED_V2))) + "; "
                                    + Metric.STORED.of(runner.ours(once("next-checkpoint", ORDERED_V2))))),
            Job.of("latency", runner -> {
                Result result = runner.ours(runs("slow-read", FEW_COMMITS));
                return Row.of(
                        "Read 200 commits, with " + Run.DELAY_MILLIS + " ms added to each of "
                                + Math.round(result.median(Sample::storageCalls)) + " store calls",
                        Metric.TIME.of(result));
            }));

    static final List<Section> SECTIONS = List.of(
            new Section("readers", Comparison.header("Kernel", "Standalone"), AGAINST_READERS),
            new Section("shapes", Comparison.header("Kernel", "Standalone"), OTHER_SHAPES),
            new Section("listings", ListingMultiple.HEADER, AGAINST_LISTING),
            new Section("survey", Survey.HEADER, List.of(new Survey())),
            new Section("spark", Comparison.header("Spark"), AGAINST_SPARK),
            new Section("multiples", List.of("Job; its yardstick", "Job", "Yardstick", "Multiple", "Goal"), MULTIPLES),
            new Section("heaps", List.of("Job", "`-Xmx`", "Time"), IN_SMALL_HEAPS),
            new Section("figures", List.of("Measurement", "Result"), FIGURES),
            new Section("codecs", List.of("Operation", "Time", "Allocation"), List.of(new Microbenchmarks())));

    private Catalog() {}

    private static Job readers(String name, String title, Task task, double goal) {
        return new Comparison(name, title, task, READERS, READERS, goal);
    }

    /** Standalone cannot filter by statistics, and writes the same checkpoint whatever the table asks for. */
    private static Job kernel(String name, String title, Task task, double goal) {
        return new Comparison(name, title, task, READERS, List.of(KERNEL), goal);
    }

    private static Job spark(String name, String title, Task task, double goal) {
        return new Comparison(name, title, task, List.of(SPARK), List.of(SPARK), goal);
    }

    private static Job within(int megabytes, String name, String title, String operation, Table table) {
        Task task = once(operation, table).heap(megabytes);
        return Job.of(name, runner -> Row.of(title, megabytes + "m", Metric.TIME.of(runner.ours(task))));
    }
}

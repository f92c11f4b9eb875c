package dev.deltalog.benchmarks;

import java.io.IOException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Times the other public jobs and commands on a small and a large table, to find the next gap. None changes its table. */
record Survey() implements Job {
    static final List<String> HEADER = List.of("Job or command", "1,000 files", "100,000 files", "Listings of those");

    private static final List<String> OPERATIONS = List.of(
            "open",
            "old-version",
            "version-at",
            "count",
            "extremes",
            "partitions",
            "splits",
            "tombstones",
            "changes",
            "history",
            "health",
            "drift",
            "verify",
            "verify-data",
            "repair",
            "storage",
            "tables",
            "plan-cleanup",
            "plan-compaction",
            "plan-revert",
            "plan-maintenance");

    private static final List<String> COMMANDS = List.of(
            "describe",
            "files",
            "partitions",
            "history",
            "actions",
            "changes --from 0",
            "diff",
            "drift",
            "verify",
            "storage",
            "tables",
            "vacuum",
            "cleanup",
            "maintain",
            "optimize",
            "checkpoint --dry-run",
            "alter --set owner=x --dry-run");

    @Override
    public String name() {
        return "survey";
    }

    /** The worst comes first. */
    @Override
    public List<Row> measure(Runner runner) throws IOException {
        Map<Row, Double> multiples = new LinkedHashMap<>();
        List<Task> small = tasksOn(StoredTable.STORED_1000, runner);
        List<Task> large = tasksOn(StoredTable.STORED_100000, runner);
        for (int i = 0; i < large.size(); i++) {
            Task task = large.get(i);
            Result result = runner.ours(task);
            double multiple =
                    Metric.TIME.median(result) / Metric.TIME.median(runner.ours(ListingMultiple.listingFor(task)));
            String title =
                    task.timing() == Task.Timing.COMMAND ? "`deltalog " + task.operation() + "`" : task.operation();
            multiples.put(
                    Row.of(
                            title,
                            Metric.TIME.of(runner.ours(small.get(i))),
                            Metric.TIME.of(result),
                            Row.times(multiple)),
                    multiple);
        }
        return multiples.entrySet().stream()
                .sorted(Map.Entry.<Row, Double>comparingByValue().reversed())
                .map(Map.Entry::getKey)
                .toList();
    }

    private static List<Task> tasksOn(StoredTable table, Runner runner) throws IOException {
        StoredTable.resetLog(runner.workloads().table(table), StoredTable.FULL_VERSION);
        return Stream.concat(
                        OPERATIONS.stream().map(operation -> Task.runs(operation, table)),
                        COMMANDS.stream().map(words -> Task.command(words, table)))
                .toList();
    }
}

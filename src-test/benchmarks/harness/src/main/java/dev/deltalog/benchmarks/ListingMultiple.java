package dev.deltalog.benchmarks;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;

/**
 * A task as a multiple of our own listing of its table. A command is compared with a listing in a new JVM.
 *
 * @param goal the most that the multiple of time should be
 */
record ListingMultiple(String name, String title, Task task, double goal) implements Job {
    static final List<String> HEADER =
            List.of("Job", "Time", "Listing", "Multiple", "Goal", "Bytes read, as a multiple");

    static Task listingFor(Task task) {
        return task.timing() == Task.Timing.COMMAND
                ? Task.launches("read-by-path", task.table())
                : Task.runs("read", task.table());
    }

    @Override
    public List<Row> measure(Runner runner) throws IOException {
        Task listing = listingFor(task);
        List<String> cells = new ArrayList<>(new Multiple(name, title, task, listing, goal)
                .measure(runner)
                .get(0)
                .cells());
        // Only runs within one JVM count bytes, and only on Linux.
        double listed = Metric.BYTES_READ.median(runner.ours(listing));
        cells.add(listed == 0 ? "" : Row.times(Metric.BYTES_READ.median(runner.ours(task)) / listed));
        return List.of(Row.of(cells.toArray(String[]::new)));
    }
}

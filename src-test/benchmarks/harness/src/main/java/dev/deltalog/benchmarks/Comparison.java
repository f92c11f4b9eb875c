package dev.deltalog.benchmarks;

import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.OptionalDouble;

/**
 * A task that deltalog and its peers run, with the same answer.
 *
 * @param columns the peers that the section shows
 * @param peers those of them that run this task
 * @param goal how many times faster than the fastest peer deltalog should be
 */
record Comparison(String name, String title, Task task, List<String> columns, List<String> peers, double goal)
        implements Job {

    static List<String> header(String... peers) {
        List<String> header = new ArrayList<>(List.of("Job", Options.OURS, "Times faster", "Goal"));
        header.addAll(2, List.of(peers));
        return header;
    }

    /** The times are in nanoseconds, by library. */
    static Row row(String title, Map<String, Double> times, List<String> columns, double goal) {
        double ours = Objects.requireNonNull(times.get(Options.OURS));
        List<String> cells = new ArrayList<>(List.of(title, Metric.TIME.format(ours)));
        columns.forEach(peer -> cells.add(times.containsKey(peer) ? Metric.TIME.format(times.get(peer)) : ""));
        OptionalDouble ratio = columns.stream()
                .map(times::get)
                .filter(Objects::nonNull)
                .mapToDouble(time -> time / ours)
                .min();
        cells.add(ratio.isPresent() ? Row.times(ratio.getAsDouble()) : "");
        cells.add(Row.goal(goal, ratio.orElse(goal) < goal));
        return new Row(cells, ratio);
    }

    @Override
    public List<Row> measure(Runner runner) throws IOException {
        Result ours = runner.ours(task);
        Map<String, Double> times = new HashMap<>(Map.of(Options.OURS, Metric.TIME.median(ours)));
        for (String peer : peers) {
            if (runner.options().libraries().contains(peer)) {
                Result theirs = runner.measure(peer, task);
                ours.expectAnswersOf(theirs, "deltalog and " + peer + " disagree on " + name);
                times.put(peer, Metric.TIME.median(theirs));
            }
        }
        return List.of(row(title, times, columns, goal));
    }
}

package dev.deltalog.benchmarks;

import java.io.IOException;
import java.util.List;

/**
 * A task of deltalog's, as a multiple of another.
 *
 * @param goal the most that the multiple should be
 */
record Multiple(String name, String title, Task task, Task yardstick, double goal, Metric metric, boolean sameAnswer)
        implements Job {

    Multiple(String name, String title, Task task, Task yardstick, double goal) {
        this(name, title, task, yardstick, goal, Metric.TIME, false);
    }

    Multiple in(Metric other) {
        return new Multiple(name, title, task, yardstick, goal, other, sameAnswer);
    }

    Multiple withSameAnswer() {
        return new Multiple(name, title, task, yardstick, goal, metric, true);
    }

    @Override
    public List<Row> measure(Runner runner) throws IOException {
        Result job = runner.ours(task);
        Result base = runner.ours(yardstick);
        if (sameAnswer) {
            job.expectAnswersOf(base, task + " and " + yardstick + " disagree");
        }
        // Only Linux counts the bytes read, and a tiny table may take no measurable CPU time.
        double multiple = metric.median(job) / Math.max(1, metric.median(base));
        return List.of(
                Row.of(title, metric.of(job), metric.of(base), Row.times(multiple), Row.goal(goal, multiple > goal)));
    }
}

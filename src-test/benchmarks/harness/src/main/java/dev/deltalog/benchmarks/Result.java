package dev.deltalog.benchmarks;

import java.util.List;
import java.util.function.ToLongFunction;

/**
 * What one library did on one task.
 *
 * @param samples in order. The first checked the answer thoroughly, so its figures count only if it is alone
 */
record Result(List<Sample> samples) {
    double median(ToLongFunction<Sample> measure) {
        long[] sorted = samples.stream()
                .skip(samples.size() > 1 ? 1 : 0)
                .mapToLong(measure)
                .sorted()
                .toArray();
        return (sorted[(sorted.length - 1) / 2] + sorted[sorted.length / 2]) / 2.0;
    }

    void expectAnswersOf(Result other, String complaint) {
        if (!answers().equals(other.answers())) {
            throw new IllegalStateException(complaint + ": " + answers() + " and " + other.answers());
        }
    }

    private List<String> answers() {
        return samples.stream().map(Sample::answer).distinct().toList();
    }
}

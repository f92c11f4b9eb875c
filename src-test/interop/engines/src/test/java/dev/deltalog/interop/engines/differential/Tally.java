package dev.deltalog.interop.engines.differential;

import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.stream.Collectors;

/** Counts what a run did, so that its report shows what was really tried. */
final class Tally {
    private final NavigableMap<String, Integer> counts = new TreeMap<>();

    void count(String event) {
        counts.merge(event, 1, Integer::sum);
    }

    int get(String event) {
        return counts.getOrDefault(event, 0);
    }

    @Override
    public String toString() {
        return counts.entrySet().stream()
                .map(entry -> "%6d %s%n".formatted(entry.getValue(), entry.getKey()))
                .collect(Collectors.joining());
    }
}

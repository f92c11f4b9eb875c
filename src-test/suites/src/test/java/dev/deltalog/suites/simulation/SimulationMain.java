package dev.deltalog.suites.simulation;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/** Runs the seeds that its argument names, as in {@code 1-200,314}, and exits with status 1 if anything is amiss. */
final class SimulationMain {
    /** Fewer seeds need not meet every event. */
    private static final int SEEDS_FOR_COVERAGE = 200;

    private static final int SEEDS_PER_REPLAY = 50;

    /** A run in which one of these never happens proves nothing about it. */
    private static final List<String> EVENTS = List.of(
            "short listing",
            "false not found",
            "failed call",
            "lost answer",
            "kill",
            "stall of minutes",
            "stall of hours",
            "cut commit",
            "cut checkpoint",
            "lost data file",
            "dropped clone",
            "clone of a clone",
            "deep clone of a difference",
            "classic checkpoint",
            "V2 checkpoint",
            "incremental checkpoint",
            "deleted data file",
            "deleted vector file",
            "deleted change data file",
            "deleted file of a dropped clone",
            "deleted log file",
            "deleted sidecar",
            "repair of a lost file",
            "commit of revert",
            "commit of analyze",
            "restore after a killed vacuum");

    private final Map<String, Integer> counts = new TreeMap<>();
    private final Map<String, List<Long>> seedsByProblem = new TreeMap<>();

    private SimulationMain() {}

    public static void main(String[] arguments) {
        SeededUuids.install();
        long[] seeds = Stream.of(arguments[0].split(",", -1))
                .map(range -> range.strip().split("-", 2))
                .flatMapToLong(
                        ends -> LongStream.rangeClosed(Long.parseLong(ends[0]), Long.parseLong(ends[ends.length - 1])))
                .toArray();
        SimulationMain run = new SimulationMain();
        LongStream.of(seeds).forEach(run::simulate);
        List<String> problems = new ArrayList<>();
        run.seedsByProblem.forEach((problem, failed) -> problems.add(
                problem + ": " + failed.size() + " seeds, first " + failed.subList(0, Math.min(8, failed.size()))));
        if (seeds.length >= SEEDS_FOR_COVERAGE) {
            problems.addAll(run.gaps());
        }
        System.out.println(seeds.length + " seeds: " + run.counts);
        problems.forEach(System.out::println);
        System.exit(problems.isEmpty() ? 0 : 1);
    }

    private void simulate(long seed) {
        Trace trace = Simulation.run(seed);
        trace.counts().forEach((event, count) -> counts.merge(event, count, Integer::sum));
        trace.violation().ifPresent(violation -> {
            if (seedsByProblem.isEmpty()) {
                System.out.println(trace);
            }
            if (!seedsByProblem.containsKey(violation)) {
                System.out.println("Seed " + seed + ": " + violation + ". Replay it with -Ddeltalog.seeds=" + seed);
            }
            fail(violation, seed);
        });
        if (seed % SEEDS_PER_REPLAY == 1 && !Simulation.run(seed).toString().equals(trace.toString())) {
            fail("a seed does not replay", seed);
        }
    }

    private void fail(String problem, long seed) {
        seedsByProblem.computeIfAbsent(problem, unused -> new ArrayList<>()).add(seed);
    }

    /** A library that refused everything would break no rule. */
    private List<String> gaps() {
        return Stream.concat(
                        EVENTS.stream()
                                .filter(event -> count(event) == 0)
                                .map(event -> "this never happened: " + event),
                        Stream.of(Job.values())
                                .filter(job -> 3 * count(job + " done") <= count(job + " started"))
                                .map(job -> "no more than a third of these jobs succeeded: " + job))
                .toList();
    }

    private int count(String event) {
        return counts.getOrDefault(event, 0);
    }
}

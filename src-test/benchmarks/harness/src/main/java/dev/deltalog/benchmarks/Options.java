package dev.deltalog.benchmarks;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.stream.Stream;

/** The command line. */
record Options(
        List<String> jobs,
        List<String> libraries,
        boolean smoke,
        int runs,
        int warmUpSeconds,
        Path cache,
        List<String> jvmOptions) {

    static final String OURS = "deltalog";
    static final String MICRO = "jmh";
    static final String SPARK = "spark";
    static final List<String> READERS = List.of(OURS, "kernel", "standalone");
    static final List<String> LIBRARIES =
            Stream.concat(READERS.stream(), Stream.of(SPARK)).toList();
    static final List<String> JOBS = Stream.of(
                    Comparison.ALL.stream().map(Comparison::name).toList(),
                    Growth.NAMES,
                    Maintenance.NAMES,
                    Lake.NAMES,
                    List.of(MICRO))
            .flatMap(List::stream)
            .toList();

    static final String USAGE = """
            Usage: src-test/benchmarks/run [--no-build] [OPTION...]
              --job A,B        of: %s (default: all)
              --library A,B    of: %s (default: all, but no spark with --smoke)
              --smoke          tiny tables and one run each: checks the answers, and says nothing about speed
              --runs N         warm runs of each job (default: 3)
              --warm-up N      seconds of running after which a run counts as warm (default: 10)
              --cache DIR      where the tables are kept (default: ~/.cache/deltalog-benchmarks)
              --jvm OPTION     passed to each library's JVM; may be repeated
            """.formatted(String.join(", ", JOBS), String.join(", ", LIBRARIES));

    static Options parse(List<String> arguments) {
        boolean smoke = arguments.contains("--smoke");
        List<String> jobs = JOBS;
        List<String> libraries = smoke ? READERS : LIBRARIES;
        int runs = smoke ? 1 : 3;
        int warmUp = smoke ? 0 : 10;
        Path cache = Path.of(System.getProperty("user.home"), ".cache", "deltalog-benchmarks");
        List<String> jvmOptions = new ArrayList<>();
        for (Iterator<String> words = arguments.iterator(); words.hasNext(); ) {
            String option = words.next();
            switch (option) {
                case "--smoke" -> {}
                case "--job" -> jobs = choice(value(option, words), JOBS);
                case "--library" -> libraries = choice(value(option, words), LIBRARIES);
                case "--runs" -> runs = number(option, words, 1);
                case "--warm-up" -> warmUp = number(option, words, 0);
                case "--cache" -> cache = Path.of(value(option, words)).toAbsolutePath();
                case "--jvm" -> jvmOptions.add(value(option, words));
                default -> throw new IllegalArgumentException("Unknown option " + option);
            }
        }
        return new Options(jobs, libraries, smoke, runs, warmUp, cache, jvmOptions);
    }

    private static String value(String option, Iterator<String> words) {
        if (!words.hasNext()) {
            throw new IllegalArgumentException(option + " needs a value");
        }
        return words.next();
    }

    private static int number(String option, Iterator<String> words, int least) {
        String text = value(option, words);
        if (!text.matches("[0-9]{1,6}") || Integer.parseInt(text) < least) {
            throw new IllegalArgumentException(option + " needs a whole number from " + least + ", not " + text);
        }
        return Integer.parseInt(text);
    }

    private static List<String> choice(String text, List<String> known) {
        List<String> chosen = List.of(text.split(",", -1));
        if (!known.containsAll(chosen)) {
            throw new IllegalArgumentException(text + " is not among " + known);
        }
        return chosen;
    }
}

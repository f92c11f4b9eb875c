package dev.deltalog.benchmarks;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** The command line. */
record Options(
        List<String> jobs,
        List<String> libraries,
        boolean smoke,
        int runs,
        int warmUpSeconds,
        Path cache,
        Optional<Path> chart,
        List<String> jvmOptions) {

    static final String OURS = "deltalog";
    static final String KERNEL = "kernel";
    static final String STANDALONE = "standalone";
    static final String SPARK = "spark";
    private static final List<String> READERS = List.of(OURS, KERNEL, STANDALONE);
    private static final List<String> LIBRARIES = List.of(OURS, KERNEL, STANDALONE, SPARK);
    private static final List<String> SECTIONS =
            Catalog.SECTIONS.stream().map(Catalog.Section::name).toList();
    private static final List<String> JOBS = Catalog.SECTIONS.stream()
            .flatMap(section -> section.jobs().stream())
            .map(Job::name)
            .distinct()
            .toList();

    static final String USAGE =
            """
            Usage: src-test/benchmarks/run [--no-build] [OPTION...]
              --job A,B        of the sections: %s (default: all but survey)

                               or their jobs: %s
              --library A,B    of: %s (default: all, but no spark with --smoke; deltalog always runs)
              --smoke          tiny tables and one run each: checks the answers, and says nothing about speed
              --runs N         timed runs after the first, which checks the answer; a slow job gets fewer (default: 3)
              --warm-up N      seconds of running before the timed runs (default: 0)
              --cache DIR      where the tables are kept (default: ~/.cache/deltalog-benchmarks)
              --chart FILE     also draws the ratios to the peers, as SVG
              --jvm OPTION     passed to each library's JVM; may be repeated
            """.formatted(String.join(", ", SECTIONS), String.join(", ", JOBS), String.join(", ", LIBRARIES));

    static Options parse(List<String> arguments) {
        boolean smoke = arguments.contains("--smoke");
        List<String> jobs =
                SECTIONS.stream().filter(section -> !section.equals("survey")).toList();
        List<String> libraries = smoke ? READERS : LIBRARIES;
        int runs = smoke ? 1 : 3;
        int warmUp = 0;
        Path cache = Path.of(System.getProperty("user.home"), ".cache", "deltalog-benchmarks");
        Optional<Path> chart = Optional.empty();
        List<String> jvmOptions = new ArrayList<>();
        for (Iterator<String> words = arguments.iterator(); words.hasNext(); ) {
            String option = words.next();
            switch (option) {
                case "--smoke" -> {}
                case "--job" ->
                    jobs = choice(
                            value(option, words),
                            Stream.concat(SECTIONS.stream(), JOBS.stream()).toList());
                case "--library" -> libraries = choice(value(option, words), LIBRARIES);
                case "--runs" -> runs = number(option, words, 1);
                case "--warm-up" -> warmUp = number(option, words, 0);
                case "--cache" -> cache = Path.of(value(option, words)).toAbsolutePath();
                case "--chart" -> chart = Optional.of(Path.of(value(option, words)));
                case "--jvm" -> jvmOptions.add(value(option, words));
                default -> throw new IllegalArgumentException("Unknown option " + option);
            }
        }
        return new Options(jobs, libraries, smoke, runs, warmUp, cache, chart, jvmOptions);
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

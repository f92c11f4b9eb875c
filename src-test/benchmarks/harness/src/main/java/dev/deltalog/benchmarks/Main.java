package dev.deltalog.benchmarks;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** Prints the results as Markdown, and progress on standard error. The first argument is the benchmarks' folder. */
public final class Main {
    private Main() {}

    public static void main(String[] arguments) throws IOException {
        List<String> words = List.of(arguments).subList(1, arguments.length);
        if (words.contains("--help")) {
            System.out.print(Options.USAGE);
            return;
        }
        Options options;
        try {
            options = Options.parse(words);
        } catch (IllegalArgumentException e) {
            System.err.print(e.getMessage() + "\n" + Options.USAGE);
            System.exit(2);
            return;
        }
        Path modules = Path.of(arguments[0]);
        Workloads workloads = new Workloads(options.cache(), options.smoke(), new Jvms(modules, List.of()));
        Runner runner = new Runner(options, workloads, new Jvms(modules, options.jvmOptions()));
        System.out.println("Java " + Runtime.version() + ", "
                + Runtime.getRuntime().availableProcessors() + " processors"
                + (options.smoke() ? ". Smoke scale: the tables are far smaller than the titles say." : ""));
        List<Row> rows = new ArrayList<>();
        for (Catalog.Section section : Catalog.SECTIONS) {
            rows.addAll(print(section, runner));
        }
        if (options.chart().isPresent()) {
            Files.writeString(options.chart().get(), Chart.svg(rows));
        }
    }

    private static List<Row> print(Catalog.Section section, Runner runner) throws IOException {
        List<String> chosen = runner.options().jobs();
        List<Job> jobs = section.jobs().stream()
                .filter(job -> chosen.contains(section.name()) || chosen.contains(job.name()))
                .toList();
        if (jobs.isEmpty()) {
            return List.of();
        }
        long start = System.nanoTime();
        List<Task> onSpark = jobs.stream()
                .flatMap(job -> job instanceof Comparison comparison
                                && comparison.peers().contains(Options.SPARK)
                        ? Stream.of(comparison.task())
                        : Stream.empty())
                .toList();
        if (!onSpark.isEmpty() && runner.options().libraries().contains(Options.SPARK)) {
            runner.measureOnSpark(onSpark);
        }
        System.out.println("\n" + Row.markdown(section.header()) + "\n"
                + "|---".repeat(section.header().size()) + "|");
        List<Row> rows = new ArrayList<>();
        for (Job job : jobs) {
            for (Row row : job.measure(runner)) {
                System.out.println(Row.markdown(row.cells()));
                rows.add(row);
            }
        }
        System.err.println(
                "The section " + section.name() + " took " + Metric.TIME.format((double) (System.nanoTime() - start)));
        return rows;
    }
}

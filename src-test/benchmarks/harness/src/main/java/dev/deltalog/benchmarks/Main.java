package dev.deltalog.benchmarks;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;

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
        compare(runner);
        new Maintenance(runner).compare();
        new Lake(runner).measure();
        if (options.libraries().contains(Options.OURS)) {
            measureGrowth(runner);
            new Maintenance(runner).measureInSmallHeap();
            runMicrobenchmarks(runner);
        }
    }

    private static void compare(Runner runner) throws IOException {
        String header = "\n" + Comparison.HEADER + "\n";
        for (Comparison job : Comparison.ALL) {
            if (runner.options().jobs().contains(job.name())) {
                System.out.println(header + job.run(runner));
                header = "";
            }
        }
    }

    private static void measureGrowth(Runner runner) throws IOException {
        String header = "\n" + Growth.HEADER + "\n";
        for (String job : Growth.NAMES) {
            if (runner.options().jobs().contains(job)) {
                System.out.println(header + new Growth(runner).run(job));
                header = "";
            }
        }
    }

    private static void runMicrobenchmarks(Runner runner) throws IOException {
        if (runner.options().jobs().contains(Options.MICRO)) {
            String effort =
                    runner.options().smoke() ? "-f 0 -wi 0 -i 1 -r 20ms" : "-f 1 -wi 3 -w 1s -i 5 -r 1s -prof gc";
            runner.jvms().show(Options.OURS, "org.openjdk.jmh.Main", ("-foe true " + effort).split(" ", -1));
        }
    }
}

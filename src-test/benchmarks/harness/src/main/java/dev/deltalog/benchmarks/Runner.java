package dev.deltalog.benchmarks;

import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** Measures tasks in new JVMs, each at most once for a library. */
record Runner(Options options, Workloads workloads, Jvms jvms, Map<Runner.Key, Result> results) {
    private static final int MANY = 200;
    private static final int LAUNCHES_PER_RUN = 3;

    record Key(String library, Task task) {}

    private interface Launch {
        Sample run(boolean first) throws IOException;
    }

    Runner(Options options, Workloads workloads, Jvms jvms) {
        this(options, workloads, jvms, new HashMap<>());
    }

    Result ours(Task task) throws IOException {
        return measure(Options.OURS, task);
    }

    Result measure(String library, Task task) throws IOException {
        Key key = new Key(library, task);
        if (!results.containsKey(key)) {
            System.err.println("Running " + library + ": " + task);
            results.put(
                    key,
                    switch (task.timing()) {
                        case RUNS -> trial(library, task, options.runs());
                        case MANY_RUNS -> trial(library, task, options.runs() * (options.smoke() ? 1 : MANY));
                        case ONCE -> trial(library, task, 0);
                        case LAUNCHES -> repeat(first -> launch(library, task, first));
                        case COMMAND, COMMAND_WITHOUT_ARCHIVE -> repeat(first -> command(task));
                    });
        }
        return Objects.requireNonNull(results.get(key));
    }

    /** Spark starts once, and each task warms it for the next. */
    void measureOnSpark(List<Task> tasks) throws IOException {
        System.err.println("Running spark: " + tasks);
        List<Result> measured = start(Options.SPARK, Workloads.SPARK_OPTIONS, tasks, options.runs());
        for (int i = 0; i < tasks.size(); i++) {
            results.put(new Key(Options.SPARK, tasks.get(i)), measured.get(i));
        }
    }

    private Result trial(String library, Task task, int runs) throws IOException {
        return start(library, task.jvmOptions(), List.of(task), runs).get(0);
    }

    /** The tasks have one timing. The arguments and the output are those of {@link Trial#run}. */
    private List<Result> start(String library, List<String> jvmOptions, List<Task> tasks, int runs) throws IOException {
        List<String> arguments = new ArrayList<>(List.of(
                tasks.get(0).timing().name(), Integer.toString(options.warmUpSeconds()), Integer.toString(runs)));
        for (Task task : tasks) {
            arguments.add(task.operation());
            arguments.add(workloads.table(task.table()).toString());
            arguments.add(Long.toString(task.table().ids(options.smoke()) / 100));
        }
        String mainClass = "dev.deltalog.benchmarks." + library + ".Jobs";
        List<Result> measured = new ArrayList<>();
        List<Sample> samples = new ArrayList<>();
        for (String line : jvms.run(library, jvmOptions, mainClass, arguments.toArray(String[]::new))) {
            if (line.startsWith(Sample.PREFIX)) {
                samples.add(Sample.parse(line));
            } else if (line.equals(Trial.END)) {
                measured.add(new Result(List.copyOf(samples)));
                samples.clear();
            }
        }
        return measured;
    }

    /** The first launch is not timed. It may make the table, or build the command line. */
    private Result repeat(Launch launch) throws IOException {
        List<Sample> samples = new ArrayList<>(List.of(launch.run(true)));
        int launches = options.runs() * (options.smoke() ? 1 : LAUNCHES_PER_RUN);
        long left = Trial.NANOS_PER_RUN * options.runs();
        while (samples.size() <= launches && left > 0) {
            Sample sample = launch.run(false);
            samples.add(sample);
            left -= sample.nanos();
        }
        return new Result(samples);
    }

    private Sample launch(String library, Task task, boolean first) throws IOException {
        long start = Trial.nanosSinceEpoch();
        Sample answered = trial(library, task, first ? 0 : 1).samples().get(0);
        return Sample.ofTime(answered.nanos() - start, answered.answer());
    }

    private Sample command(Task task) throws IOException {
        List<String> words =
                new ArrayList<>(List.of(jvms.modules().resolve("../../deltalog").toString()));
        words.addAll(List.of(task.operation().split(" ", -1)));
        words.add(workloads.table(task.table()).toString());
        ProcessBuilder command = new ProcessBuilder(words)
                .redirectOutput(ProcessBuilder.Redirect.DISCARD)
                .redirectError(ProcessBuilder.Redirect.INHERIT);
        command.environment().put("DELTALOG_ARCHIVE", task.timing() == Task.Timing.COMMAND ? "on" : "off");
        long start = System.nanoTime();
        Jvms.await(command.start(), "deltalog");
        return Sample.ofTime(System.nanoTime() - start, "");
    }
}

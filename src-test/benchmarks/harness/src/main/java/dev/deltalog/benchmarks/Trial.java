package dev.deltalog.benchmarks;

import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import javax.management.JMException;
import javax.management.ObjectName;

/** Runs inside a library's JVM: operations against the clock. */
public final class Trial {
    static final String END = "end";

    /** Repeating stops once the timed runs have taken this long for each run that was asked for. It spares the slow peers. */
    static final long NANOS_PER_RUN = 3_000_000_000L;

    private final Operations library;
    private final String operation;
    private final Path table;
    private final long idLimit;

    private Trial(Operations library, String operation, Path table, long idLimit) {
        this.library = library;
        this.operation = operation;
        this.table = table;
        this.idLimit = idLimit;
    }

    /**
     * The arguments are a {@link Task.Timing}, the seconds of warm-up and the timed runs, and then for each task its operation, its table and
     * {@link Run#idLimit}. Prints each task's samples, and {@link #END}.
     */
    public static void run(Operations library, String[] arguments) throws IOException {
        int runs = Integer.parseInt(arguments[2]);
        for (int i = 3; i < arguments.length; i += 3) {
            Trial trial = new Trial(library, arguments[i], Path.of(arguments[i + 1]), Long.parseLong(arguments[i + 2]));
            if (Task.Timing.valueOf(arguments[0]) == Task.Timing.LAUNCHES) {
                trial.answerOnce(runs == 0);
            } else {
                trial.repeat(Duration.ofSeconds(Long.parseLong(arguments[1])), runs);
            }
            System.out.println(END);
        }
    }

    /** Prints the time of a job that can run only once. */
    public static void runOnce(Runnable job) {
        long start = System.nanoTime();
        job.run();
        System.out.println(Sample.ofTime(System.nanoTime() - start, "").line());
    }

    /** A clock that JVMs share. */
    static long nanosSinceEpoch() {
        return System.currentTimeMillis() * 1_000_000;
    }

    /** The sample has the moment of the answer. It has no counters, which take long to load. */
    private void answerOnce(boolean thorough) throws IOException {
        try (Run run = new Run(table, idLimit, thorough)) {
            library.prepare(operation, run).run();
            long now = nanosSinceEpoch();
            System.out.println(Sample.ofTime(now, run.finish()).line());
        }
    }

    private void repeat(Duration warmUp, int runs) throws IOException {
        Instant warm = Instant.now().plus(warmUp);
        System.out.println(sample(true).line());
        while (runs > 0 && Instant.now().isBefore(warm)) {
            sample(false);
        }
        long left = NANOS_PER_RUN * runs;
        for (int i = 0; i < runs && left > 0; i++) {
            Sample sample = sample(false);
            System.out.println(sample.line());
            left -= sample.nanos();
        }
    }

    private Sample sample(boolean thorough) throws IOException {
        try (Run run = new Run(table, idLimit, thorough)) {
            Operations.Work work = library.prepare(operation, run);
            long stored = run.scratchBytes();
            long read = bytesRead();
            long allocated = counter("Threading", "TotalThreadAllocatedBytes");
            long cpu = counter("OperatingSystem", "ProcessCpuTime");
            long start = System.nanoTime();
            work.run();
            return new Sample(
                    System.nanoTime() - start,
                    counter("OperatingSystem", "ProcessCpuTime") - cpu,
                    counter("Threading", "TotalThreadAllocatedBytes") - allocated,
                    run.storageCalls,
                    bytesRead() - read,
                    run.scratchBytes() - stored,
                    run.finish());
        }
    }

    /** As the operating system counts them for this process. Zero except on Linux. */
    private static long bytesRead() throws IOException {
        Path counters = Path.of("/proc/self/io");
        return Files.exists(counters)
                ? Long.parseLong(Files.readAllLines(counters).get(0).replace("rchar: ", ""))
                : 0;
    }

    /** By name, since Java 17's API lacks the count that covers ended threads, though its later updates have it. */
    private static long counter(String bean, String attribute) {
        try {
            ObjectName name = new ObjectName("java.lang:type=" + bean);
            return (Long) ManagementFactory.getPlatformMBeanServer().getAttribute(name, attribute);
        } catch (JMException e) {
            throw new IllegalStateException("This JVM does not count " + attribute + "; use a newer update", e);
        }
    }
}

package dev.deltalog.benchmarks;

import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;

/** Runs inside a library's JVM: several maintenance jobs, so that Spark starts once and each job warms it for the next. */
public final class MaintenanceTrial {
    private final Maintainer library;
    private final MaintenanceJob job;
    private final Path table;

    private MaintenanceTrial(Maintainer library, MaintenanceJob job, Path table) {
        this.library = library;
        this.job = job;
        this.table = table;
    }

    /**
     * The arguments are the seconds of warm-up, the timed runs, and then pairs of a job and its table. Each line of output is a job and a
     * {@link Sample}. A job's first sample is of its first run, which is cold.
     */
    public static void run(Maintainer library, String[] arguments) throws IOException {
        Duration warmUp = Duration.ofSeconds(Long.parseLong(arguments[0]));
        for (int i = 2; i < arguments.length; i += 2) {
            new MaintenanceTrial(library, MaintenanceJob.valueOf(arguments[i]), Path.of(arguments[i + 1]))
                    .repeat(warmUp, Integer.parseInt(arguments[1]));
        }
    }

    /** Prints the time of a job that can run only once. */
    public static void runOnce(Runnable job) {
        long start = System.nanoTime();
        job.run();
        System.out.println(Sample.ofTime(System.nanoTime() - start, "").line());
    }

    private void repeat(Duration warmUp, int runs) throws IOException {
        Instant warm = Instant.now().plus(warmUp);
        System.out.println(job + " " + sample().line());
        while (Instant.now().isBefore(warm)) {
            sample();
        }
        for (int i = 0; i < runs; i++) {
            System.out.println(job + " " + sample().line());
        }
    }

    private Sample sample() throws IOException {
        Path clone = table.resolveSibling("clone");
        Folders.delete(clone);
        StoredTables.resetLog(table, job);
        long garbage = 0;
        long start = System.nanoTime();
        switch (job) {
            case VACUUM -> garbage = library.planVacuum(table);
            case RESTORE -> library.restore(table, StoredTables.FULL_VERSION);
            case CLONE -> library.cloneTable(table, clone);
            case CONVERT -> library.convert(table);
        }
        long nanos = System.nanoTime() - start;
        String answer = job == MaintenanceJob.VACUUM
                ? Long.toString(garbage)
                : library.totals(job == MaintenanceJob.CLONE ? clone : table);
        return Sample.ofTime(nanos, answer);
    }
}

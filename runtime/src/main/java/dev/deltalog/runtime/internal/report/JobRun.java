package dev.deltalog.runtime.internal.report;

import java.util.Optional;
import java.util.function.Function;
import java.util.function.LongConsumer;

/** The planning of a maintenance job, or the applying of its plan, as the listener hears of it. It is thread-safe. */
public final class JobRun {
    private final MaintenanceReports reports;

    // It is kept, because a job also counts from inside its scans and commits, which have meters of their own.
    private final Meter meter;

    private JobRun(MaintenanceReports reports) {
        this.reports = reports;
        this.meter = reports.reporter().meter();
    }

    public static <T> T planning(Reporter reporter, String operation, Function<JobRun, T> work) {
        return run(new MaintenanceReports(reporter, operation), false, work);
    }

    public static <T> T applying(Reporter reporter, String operation, Function<JobRun, T> work) {
        return run(new MaintenanceReports(reporter, operation), true, work);
    }

    /** Counts files that the job deletes, adds or removes. */
    public void count(long files, long bytes) {
        meter.addFiles(files, bytes);
    }

    /** See {@link MaintenanceReports#step}. */
    public LongConsumer step(String step, Optional<Long> total) {
        return reports.step(step, total);
    }

    private static <T> T run(MaintenanceReports reports, boolean applied, Function<JobRun, T> work) {
        return reports.measure(applied, () -> work.apply(new JobRun(reports)));
    }
}

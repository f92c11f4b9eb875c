package dev.deltalog.runtime.internal.report;

import dev.deltalog.runtime.DeltaLogListener;
import dev.deltalog.runtime.reports.MaintenanceReport;
import dev.deltalog.runtime.reports.ProgressReport;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Function;
import java.util.function.LongConsumer;

/** The planning of a maintenance job, or the applying of its plan, as the listener hears of it. It is thread-safe. */
public final class JobRun {
    private static final long PROGRESS_INTERVAL_NANOS = TimeUnit.MILLISECONDS.toNanos(200);

    private final Reporter reporter;
    private final String operation;

    // It is kept, because a job also counts from inside its scans and commits, which have meters of their own.
    private final Meter meter;

    private JobRun(Reporter reporter, String operation) {
        this.reporter = reporter;
        this.operation = operation;
        this.meter = reporter.meter();
    }

    public static <T> T planning(Reporter reporter, String operation, Function<JobRun, T> work) {
        return run(reporter, operation, false, work);
    }

    public static <T> T applying(Reporter reporter, String operation, Function<JobRun, T> work) {
        return run(reporter, operation, true, work);
    }

    /** Counts files that the job deletes, adds or removes. */
    public void count(long files, long bytes) {
        meter.addFiles(files, bytes);
    }

    /** Starts a step, such as "listing the table". Give the result the number of files done, a few at a time. */
    public LongConsumer step(String step, Optional<Long> total) {
        AtomicLong done = new AtomicLong();
        AtomicLong lastTold = new AtomicLong(System.nanoTime());
        tellProgress(step, 0, total);
        return more -> {
            long sum = done.addAndGet(more);
            long now = System.nanoTime();
            long last = lastTold.get();
            if (now - last >= PROGRESS_INTERVAL_NANOS && lastTold.compareAndSet(last, now)) {
                tellProgress(step, sum, total);
            }
        };
    }

    private void tellProgress(String step, long done, Optional<Long> total) {
        reporter.tell(listener -> listener.onProgress(ProgressReport.builder()
                .table(reporter.table())
                .operation(operation)
                .step(step)
                .done(done)
                .total(total)
                .build()));
    }

    private static <T> T run(Reporter reporter, String operation, boolean applied, Function<JobRun, T> work) {
        return reporter.measure(
                () -> work.apply(new JobRun(reporter, operation)),
                (meter, result) -> MaintenanceReport.builder()
                        .table(reporter.table())
                        .cost(meter.cost())
                        .damagedFiles(meter.damagedFiles())
                        .failure(meter.failure())
                        .operation(operation)
                        .applied(applied)
                        .files(meter.get(Count.FILES))
                        .sizeInBytes(meter.get(Count.FILE_BYTES))
                        .build(),
                DeltaLogListener::onMaintenance);
    }
}

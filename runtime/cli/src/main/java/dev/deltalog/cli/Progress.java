package dev.deltalog.cli;

import dev.deltalog.runtime.DeltaLogListener;
import dev.deltalog.runtime.reports.MaintenanceReport;
import dev.deltalog.runtime.reports.ProgressReport;
import java.io.PrintStream;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.LongAdder;
import org.jspecify.annotations.Nullable;

/** A line on stderr that shows that a slow command is still running. It is erased when the first output appears. */
final class Progress implements DeltaLogListener {
    private static final long QUIET_MILLIS = 1000;
    private static final long TICK_MILLIS = 200;
    private static final String WIPE = "\r\033[K";
    private static final String SPINNER = "|/-\\";

    private final PrintStream err;
    private final LongAdder files = new LongAdder();
    private volatile @Nullable ProgressReport latest;
    private volatile boolean stopped;
    private boolean drawn;

    Progress(PrintStream err, boolean enabled) {
        this.err = err;
        this.stopped = !enabled;
    }

    void start(String activity) {
        if (!stopped) {
            Thread ticker = new Thread(() -> tick(activity), "deltalog-progress");
            ticker.setDaemon(true);
            ticker.start();
        }
    }

    void countFile() {
        files.increment();
    }

    @Override
    public void onProgress(ProgressReport report) {
        latest = report;
    }

    @Override
    public void onMaintenance(MaintenanceReport report) {
        latest = null;
    }

    void stop() {
        if (!stopped) {
            synchronized (this) {
                stopped = true;
                err.print(drawn ? WIPE : "");
            }
        }
    }

    private void tick(String activity) {
        long start = System.nanoTime();
        try {
            Thread.sleep(QUIET_MILLIS);
            for (int frame = 0; !stopped; frame++) {
                draw(activity, frame, TimeUnit.NANOSECONDS.toSeconds(System.nanoTime() - start));
                Thread.sleep(TICK_MILLIS);
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    synchronized void draw(String activity, int frame, long seconds) {
        if (!stopped) {
            ProgressReport report = latest;
            String counted = report != null
                    ? ", " + describe(report)
                    : files.sum() == 0 ? "" : ", " + Text.count(files.sum(), "file");
            err.print(
                    WIPE + SPINNER.charAt(frame % SPINNER.length()) + " " + activity + ": " + seconds + " s" + counted);
            drawn = true;
        }
    }

    private static String describe(ProgressReport report) {
        return report.getStep() + ", "
                + report.getTotal()
                        .map(total -> Text.number(report.getDone()) + " of " + Text.count(total, "file"))
                        .orElseGet(() -> Text.count(report.getDone(), "file"));
    }
}

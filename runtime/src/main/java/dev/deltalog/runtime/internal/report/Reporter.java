package dev.deltalog.runtime.internal.report;

import dev.deltalog.model.Secrets;
import dev.deltalog.runtime.DeltaLogListener;
import dev.deltalog.runtime.internal.text.Log;
import dev.deltalog.runtime.reports.DamagedFile;
import dev.deltalog.runtime.reports.OperationReport;
import java.util.Objects;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.apache.hadoop.fs.Path;
import org.jspecify.annotations.Nullable;

/**
 * Measures the operations on one table, and is the one place that calls its listener.
 *
 * <p>Operations share a snapshot's open files, so a store call cannot tell from its arguments whose it is. Instead a thread
 * has a {@link Meter} for as long as it works for an operation.
 */
public final class Reporter {
    /** For a table without a listener. It measures nothing. */
    public static final Reporter SILENT = new Reporter("", null);

    private final String table;
    private final @Nullable DeltaLogListener listener;

    // It is not static, so that tables know nothing of each other. No thread keeps a value after its work.
    @SuppressWarnings("ThreadLocalUsage")
    private final ThreadLocal<Meter> current = new ThreadLocal<>();

    public Reporter(String table, @Nullable DeltaLogListener listener) {
        this.table = Secrets.hidePasswords(table);
        this.listener = listener;
    }

    public String table() {
        return table;
    }

    public boolean isOn() {
        return listener != null;
    }

    /** The meter of the operation that this thread is working for. */
    public Meter meter() {
        return isOn() ? Objects.requireNonNullElse(current.get(), Meter.OFF) : Meter.OFF;
    }

    /**
     * Runs a whole operation, and reports it.
     *
     * @param describe makes the report from the counts, and from the result unless the work failed
     * @param method the listener's method for that kind of report
     */
    public <T, R extends OperationReport> T measure(
            Supplier<T> work, BiFunction<Meter, Optional<T>, R> describe, BiConsumer<DeltaLogListener, R> method) {
        if (!isOn()) {
            return work.get();
        }
        Meter meter = new Meter();
        Optional<T> result = Optional.empty();
        try {
            T value = timed(meter, work);
            result = Optional.ofNullable(value);
            return value;
        } finally {
            report(describe.apply(meter, result), method);
        }
    }

    /** Runs a part of an operation for its caller, who waits for it and gets its failure. */
    public <T extends @Nullable Object> T timed(Meter meter, Supplier<T> work) {
        long start = System.nanoTime();
        try {
            return counting(meter, work);
        } catch (RuntimeException | Error e) {
            meter.fail(e);
            throw e;
        } finally {
            meter.add(Count.DURATION_NANOS, System.nanoTime() - start);
        }
    }

    /** Runs a part of an operation, on any thread. */
    public <T extends @Nullable Object> T counting(Meter meter, Supplier<T> work) {
        Meter outer = meter();
        current.set(meter);
        try {
            return work.get();
        } finally {
            if (outer.isOn()) {
                current.set(outer);
            } else {
                current.remove();
            }
        }
    }

    public <R extends OperationReport> void report(R report, BiConsumer<DeltaLogListener, R> method) {
        tell(heard -> method.accept(heard, report));
        tell(heard -> heard.onReport(report));
    }

    /** Notes that the work goes on without a log file. */
    public void passedOver(Path file, String problem) {
        if (isOn()) {
            DamagedFile damaged = DamagedFile.builder()
                    .path(Secrets.hidePasswords(file.toString()))
                    .problem(Secrets.hidePasswords(problem))
                    .build();
            if (meter().note(damaged)) {
                tell(heard -> heard.onDamagedFile(damaged));
            }
        }
    }

    /** Without a listener the call is not made. What the listener itself reads is no part of the operation. */
    public void tell(Consumer<DeltaLogListener> call) {
        DeltaLogListener heard = listener;
        if (heard == null) {
            return;
        }
        try {
            counting(Meter.OFF, () -> {
                call.accept(heard);
                return heard;
            });
        } catch (Throwable e) {
            // Errors and checked exceptions too: one that escaped after a commit would make the caller commit twice.
            Log.of(Reporter.class).warn("A listener failed, which is ignored", e);
        }
    }
}

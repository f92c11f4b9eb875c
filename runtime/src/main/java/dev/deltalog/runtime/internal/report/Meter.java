package dev.deltalog.runtime.internal.report;

import dev.deltalog.model.Secrets;
import dev.deltalog.runtime.reports.Cost;
import dev.deltalog.runtime.reports.DamagedFile;
import dev.deltalog.runtime.reports.ReportedFailure;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CopyOnWriteArraySet;
import java.util.concurrent.atomic.LongAdder;
import org.jspecify.annotations.Nullable;

/** The counts of one operation. It is thread-safe. */
public final class Meter {
    /** For work that is not reported. It counts nothing. */
    public static final Meter OFF = new Meter(false);

    private final boolean on;
    private final Map<Count, LongAdder> counts = new EnumMap<>(Count.class);
    private final Set<DamagedFile> damagedFiles = new CopyOnWriteArraySet<>();
    private volatile @Nullable Throwable failure;

    public Meter() {
        this(true);
    }

    private Meter(boolean on) {
        this.on = on;
        for (Count count : Count.values()) {
            counts.put(count, new LongAdder());
        }
    }

    public boolean isOn() {
        return on;
    }

    public void add(Count count, long amount) {
        if (on) {
            adder(count).add(amount);
        }
    }

    /** Counts files that a scan returns, or that a job works on. */
    public void addFiles(long files, long bytes) {
        add(Count.FILES, files);
        add(Count.FILE_BYTES, bytes);
    }

    public long get(Count count) {
        return adder(count).sum();
    }

    public Cost cost() {
        return Cost.builder()
                .durationNanos(get(Count.DURATION_NANOS))
                .storeNanos(get(Count.STORE_NANOS))
                .listCalls(get(Count.LIST_CALLS))
                .statCalls(get(Count.STAT_CALLS))
                .openCalls(get(Count.OPEN_CALLS))
                .rangeCalls(get(Count.RANGE_CALLS))
                .writeCalls(get(Count.WRITE_CALLS))
                .deleteCalls(get(Count.DELETE_CALLS))
                .bytesRead(get(Count.BYTES_READ))
                .bytesWritten(get(Count.BYTES_WRITTEN))
                .build();
    }

    public List<DamagedFile> damagedFiles() {
        return List.copyOf(damagedFiles);
    }

    public Optional<ReportedFailure> failure() {
        return Optional.ofNullable(failure)
                .map(thrown -> ReportedFailure.builder()
                        .type(thrown.getClass().getSimpleName())
                        .message(Secrets.hidePasswords(Objects.toString(thrown.getMessage(), "")))
                        .build());
    }

    /** Gives false if this operation has met the same damage before. */
    boolean note(DamagedFile file) {
        return !on || damagedFiles.add(file);
    }

    void fail(Throwable thrown) {
        failure = thrown;
    }

    private LongAdder adder(Count count) {
        return Objects.requireNonNull(counts.get(count));
    }
}

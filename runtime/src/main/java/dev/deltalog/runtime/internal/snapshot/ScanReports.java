package dev.deltalog.runtime.internal.snapshot;

import dev.deltalog.model.AddFile;
import dev.deltalog.model.OpenEnum;
import dev.deltalog.runtime.DeltaLogListener;
import dev.deltalog.runtime.ScanPage;
import dev.deltalog.runtime.ScanSplit;
import dev.deltalog.runtime.expressions.Expression;
import dev.deltalog.runtime.internal.io.concurrent.Batches;
import dev.deltalog.runtime.internal.report.Count;
import dev.deltalog.runtime.internal.report.Meter;
import dev.deltalog.runtime.internal.report.Reporter;
import dev.deltalog.runtime.reports.ScanKind;
import dev.deltalog.runtime.reports.ScanReport;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Reports each way to read a scan. */
public record ScanReports(
        Reporter reporter, long version, @Nullable Expression filter, long limit) {
    /** Opens the files. They are reported when they are closed, which a stream does at its end and after a failure. */
    public Batches<AddFile> files(ScanKind kind, Supplier<Batches<AddFile>> open) {
        if (!reporter.isOn()) {
            return open.get();
        }
        ReportedFiles files = new ReportedFiles(kind);
        try {
            files.open = reporter.timed(files.meter, open);
            return files;
        } catch (RuntimeException | Error e) {
            files.close();
            throw e;
        }
    }

    public ScanPage page(Supplier<ScanPage> read) {
        return reporter.measure(
                read,
                (meter, page) -> {
                    page.ifPresent(given -> countReturned(meter, given.getFiles()));
                    return describe(
                                    ScanKind.PAGE,
                                    meter,
                                    page.isPresent()
                                            && page.get().getNextToken().isEmpty())
                            .build();
                },
                DeltaLogListener::onScan);
    }

    public List<ScanSplit> splits(Supplier<List<ScanSplit>> plan) {
        return reporter.measure(
                plan,
                (meter, splits) -> describe(ScanKind.SPLIT_PLANNING, meter, splits.isPresent())
                        .splits(splits.map(planned -> (long) planned.size()))
                        .build(),
                DeltaLogListener::onScan);
    }

    private static void countReturned(Meter meter, List<AddFile> files) {
        meter.addFiles(files.size(), files.stream().mapToLong(AddFile::getSize).sum());
    }

    private ScanReport.Builder describe(ScanKind kind, Meter meter, boolean complete) {
        return ScanReport.builder()
                .table(reporter.table())
                .cost(meter.cost())
                .damagedFiles(meter.damagedFiles())
                .failure(meter.failure())
                .version(version)
                .kind(OpenEnum.of(kind))
                .filter(Optional.ofNullable(filter).map(Expression::toString))
                .limit(Optional.of(limit).filter(rows -> rows != RowLimit.NONE))
                .complete(complete)
                .filesSeen(meter.get(Count.FILES_SEEN))
                .filesSkippedByPartition(meter.get(Count.SKIPPED_BY_PARTITION))
                .filesSkippedByStatistics(meter.get(Count.SKIPPED_BY_STATISTICS))
                .filesSuperseded(meter.get(Count.SUPERSEDED))
                .filesReturned(meter.get(Count.FILES))
                .sizeInBytes(meter.get(Count.FILE_BYTES));
    }

    /** The thread works for the scan only within each call, since the caller may do anything between two. */
    private final class ReportedFiles implements Batches<AddFile> {
        private final ScanKind kind;
        private final Meter meter = new Meter();
        private Batches<AddFile> open = () -> null;
        private boolean complete;
        private boolean closed;

        ReportedFiles(ScanKind kind) {
            this.kind = kind;
        }

        @Override
        public @Nullable List<AddFile> next() {
            Optional<List<AddFile>> batch = reporter.timed(meter, () -> Optional.ofNullable(open.next()));
            batch.ifPresent(files -> countReturned(meter, files));
            complete = batch.isEmpty();
            return batch.orElse(null);
        }

        @Override
        public void close() {
            if (closed) {
                return;
            }
            closed = true;
            try {
                // This waits for the workers, so that their counts are final.
                reporter.timed(meter, () -> {
                    open.close();
                    return true;
                });
            } finally {
                reporter.report(describe(kind, meter, complete).build(), DeltaLogListener::onScan);
            }
        }
    }
}

package dev.deltalog.cli;

import dev.deltalog.model.AddFile;
import dev.deltalog.runtime.Snapshot;
import java.util.LongSummaryStatistics;
import java.util.stream.Stream;

/** How many live files a snapshot has, and their size. */
record Totals(long files, long bytes) {
    /** Counted from the log, because a checksum's totals may be wrong. */
    static Totals of(Snapshot snapshot, Progress progress) {
        LongSummaryStatistics sizes = new LongSummaryStatistics();
        try (Stream<AddFile> files = snapshot.scan().withoutStats().files()) {
            files.forEach(file -> {
                sizes.accept(file.getSize());
                progress.countFile();
            });
        }
        return new Totals(sizes.getCount(), sizes.getSum());
    }
}

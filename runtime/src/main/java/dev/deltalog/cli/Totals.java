package dev.deltalog.cli;

import dev.deltalog.model.AddFile;
import dev.deltalog.runtime.Snapshot;
import java.util.LongSummaryStatistics;
import java.util.stream.Stream;

/** How many live files a snapshot has, and their size. */
record Totals(long files, long bytes) {
    /** From the checksum if there is one, which spares reading the files. */
    static Totals of(Snapshot snapshot, Progress progress) {
        return snapshot.getChecksum()
                .map(checksum -> new Totals(checksum.getNumFiles(), checksum.getTableSizeBytes()))
                .orElseGet(() -> counted(snapshot, progress));
    }

    private static Totals counted(Snapshot snapshot, Progress progress) {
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

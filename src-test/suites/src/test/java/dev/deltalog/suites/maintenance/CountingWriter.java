package dev.deltalog.suites.maintenance;

import dev.deltalog.model.AddFile;
import dev.deltalog.runtime.TableFixture;
import dev.deltalog.runtime.maintenance.BinWriter;
import dev.deltalog.runtime.maintenance.Rewrite;
import dev.deltalog.runtime.maintenance.RewriteBin;
import dev.deltalog.runtime.maintenance.RewritePlanner;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;

/** An engine that writes nothing, and describes a file with the number of rows that each bin has left. */
final class CountingWriter implements BinWriter {
    final AtomicInteger bins = new AtomicInteger();
    volatile boolean isClosed;
    private final Consumer<RewriteBin> meanwhile;

    CountingWriter(Consumer<RewriteBin> meanwhile) {
        this.meanwhile = meanwhile;
    }

    static Rewrite plan(RewritePlanner planner) {
        return planner.plan(() -> new CountingWriter(bin -> {}));
    }

    @Override
    public List<AddFile> write(RewriteBin bin) {
        bins.incrementAndGet();
        meanwhile.accept(bin);
        long rows = bin.getFiles().stream()
                .mapToLong(file -> file.numLogicalRecords().orElse(0L))
                .sum();
        return rows == 0
                ? List.of()
                : List.of(TableFixture.file("new-" + bin.getFiles().get(0).getPath())
                        .withPartitionValues(bin.getPartitionValues())
                        .withSize(bin.sizeInBytes())
                        .withStats("{\"numRecords\":" + rows
                                + ",\"minValues\":{\"id\":0},\"maxValues\":{\"id\":9},\"nullCount\":{\"id\":0}}"));
    }

    @Override
    public void close() {
        isClosed = true;
    }
}

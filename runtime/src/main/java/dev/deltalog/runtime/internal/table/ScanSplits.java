package dev.deltalog.runtime.internal.table;

import dev.deltalog.model.AddFile;
import dev.deltalog.runtime.DeltaLogListener;
import dev.deltalog.runtime.ScanSplit;
import dev.deltalog.runtime.SplitFilter;
import dev.deltalog.runtime.expressions.Expression;
import dev.deltalog.runtime.expressions.Expressions;
import dev.deltalog.runtime.internal.io.Storage;
import dev.deltalog.runtime.internal.io.Storages;
import dev.deltalog.runtime.internal.io.concurrent.Cursors;
import dev.deltalog.runtime.internal.io.concurrent.MemoryBudget;
import dev.deltalog.runtime.internal.io.concurrent.OperationContext;
import dev.deltalog.runtime.internal.report.Reporter;
import dev.deltalog.runtime.internal.snapshot.RowLimit;
import dev.deltalog.runtime.internal.snapshot.ScanReports;
import dev.deltalog.runtime.internal.snapshot.SplitReader;
import dev.deltalog.runtime.reports.ScanKind;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.jspecify.annotations.Nullable;

/** Reads a split, in whichever JVM it has reached. */
public final class ScanSplits {
    private ScanSplits() {}

    public static Stream<AddFile> files(
            ScanSplit split, Configuration configuration, @Nullable DeltaLogListener listener) {
        Path root = SplitReader.path(split.getTableRoot());
        Reporter reporter = new Reporter(root.toString(), listener);
        Storage storage =
                Storages.forPath(configuration, root).in(new OperationContext(reporter, MemoryBudget.OF_HEAP));
        Expression filter = split.getFilter()
                .map(SplitFilter::getPredicate)
                .map(Expressions::parse)
                .orElse(null);
        return Cursors.stream(new ScanReports(reporter, split.getVersion(), filter, RowLimit.NONE)
                .files(ScanKind.SPLIT, () -> SplitReader.read(split, storage)));
    }
}

package dev.deltalog.runtime.internal.table;

import com.esotericsoftware.kryo.DefaultSerializer;
import dev.deltalog.model.AddFile;
import dev.deltalog.model.internal.kryo.KryoValues;
import dev.deltalog.runtime.DeltaLogListener;
import dev.deltalog.runtime.ScanSplit;
import dev.deltalog.runtime.expressions.Expression;
import dev.deltalog.runtime.internal.io.Storage;
import dev.deltalog.runtime.internal.io.Storages;
import dev.deltalog.runtime.internal.io.concurrent.Cursors;
import dev.deltalog.runtime.internal.io.concurrent.MemoryBudget;
import dev.deltalog.runtime.internal.io.concurrent.OperationContext;
import dev.deltalog.runtime.internal.report.Reporter;
import dev.deltalog.runtime.internal.snapshot.RowLimit;
import dev.deltalog.runtime.internal.snapshot.ScanReports;
import dev.deltalog.runtime.internal.snapshot.Split;
import dev.deltalog.runtime.reports.ScanKind;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.jspecify.annotations.Nullable;

/** A split, with what its reader reports. */
@DefaultSerializer(KryoValues.class)
public final class ScanSplitImpl extends ScanSplit {
    private static final long serialVersionUID = 1L;

    private final Path tableRoot;

    private final Split split;

    private final long version;

    private final @Nullable Expression filter;

    public ScanSplitImpl(Path tableRoot, Split split, long version, @Nullable Expression filter) {
        this.version = version;
        this.filter = filter;
        this.tableRoot = tableRoot;
        this.split = split;
    }

    @Override
    public Stream<AddFile> files(Configuration configuration) {
        return Cursors.stream(split.read(Storages.forPath(configuration, tableRoot)));
    }

    @Override
    public Stream<AddFile> files(Configuration configuration, DeltaLogListener listener) {
        Reporter reporter = new Reporter(tableRoot.toString(), listener);
        Storage storage =
                Storages.forPath(configuration, tableRoot).in(new OperationContext(reporter, MemoryBudget.OF_HEAP));
        return Cursors.stream(new ScanReports(reporter, version, filter, RowLimit.NONE)
                .files(ScanKind.SPLIT, () -> split.read(storage)));
    }

    @Override
    public String toString() {
        return "ScanSplit{" + split + "}";
    }
}

package dev.deltalog.benchmarks.kernel;

import dev.deltalog.benchmarks.Digest;
import dev.deltalog.benchmarks.Library;
import dev.deltalog.benchmarks.Trial;
import io.delta.kernel.Scan;
import io.delta.kernel.Snapshot;
import io.delta.kernel.Table;
import io.delta.kernel.data.FilteredColumnarBatch;
import io.delta.kernel.data.Row;
import io.delta.kernel.defaults.engine.DefaultEngine;
import io.delta.kernel.engine.Engine;
import io.delta.kernel.expressions.Column;
import io.delta.kernel.expressions.Literal;
import io.delta.kernel.expressions.Predicate;
import io.delta.kernel.internal.InternalScanFileUtils;
import io.delta.kernel.internal.ScanImpl;
import io.delta.kernel.internal.actions.AddFile;
import io.delta.kernel.internal.util.VectorUtils;
import io.delta.kernel.utils.CloseableIterator;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Map;
import org.apache.hadoop.conf.Configuration;

/** Kernel gives statistics only through its internal scan class, so that is what is used. */
public final class Jobs implements Library {
    private final Engine engine = DefaultEngine.create(new Configuration());

    public static void main(String[] arguments) throws IOException {
        Trial.run(new Jobs(), arguments);
    }

    @Override
    public void read(Path table, Digest files) throws IOException {
        list(snapshot(table).getScanBuilder().build(), files);
    }

    @Override
    public void filter(Path table, long limit, Digest files) throws IOException {
        Predicate filter = new Predicate("<", new Column("id"), Literal.ofLong(limit));
        list(snapshot(table).getScanBuilder().withFilter(filter).build(), files);
    }

    @Override
    public void checkpoint(Path table) throws IOException {
        snapshot(table).writeCheckpoint(engine);
    }

    private Snapshot snapshot(Path table) {
        return Table.forPath(engine, table.toString()).getLatestSnapshot(engine);
    }

    private void list(Scan scan, Digest files) throws IOException {
        try (CloseableIterator<FilteredColumnarBatch> batches = ((ScanImpl) scan).getScanFiles(engine, true)) {
            while (batches.hasNext()) {
                try (CloseableIterator<Row> rows = batches.next().getRows()) {
                    while (rows.hasNext()) {
                        add(new AddFile(rows.next().getStruct(InternalScanFileUtils.ADD_FILE_ORDINAL)), files);
                    }
                }
            }
        }
    }

    private static void add(AddFile file, Digest files) {
        Map<String, String> partitionValues = VectorUtils.toJavaMap(file.getPartitionValues());
        files.add(
                file.getPath(),
                file.getSize(),
                partitionValues,
                file.getStatsJson().orElseThrow());
    }
}

package dev.deltalog.interop.engines;

import io.delta.kernel.Table;
import io.delta.kernel.data.FilteredColumnarBatch;
import io.delta.kernel.data.Row;
import io.delta.kernel.defaults.engine.DefaultEngine;
import io.delta.kernel.engine.Engine;
import io.delta.kernel.internal.actions.AddFile;
import io.delta.kernel.utils.CloseableIterator;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.apache.hadoop.conf.Configuration;

/** Delta Kernel's view of a table. */
final class Kernel {
    private Kernel() {}

    /** The live files, as {@link SharedTable#describeFiles()} spells them. */
    static List<String> describeFiles(SharedTable table) throws IOException {
        Engine engine = DefaultEngine.create(new Configuration());
        List<String> files = new ArrayList<>();
        try (CloseableIterator<FilteredColumnarBatch> batches = Table.forPath(engine, table.root.toString())
                .getLatestSnapshot(engine)
                .getScanBuilder()
                .build()
                .getScanFiles(engine)) {
            while (batches.hasNext()) {
                try (CloseableIterator<Row> rows = batches.next().getRows()) {
                    rows.forEachRemaining(row -> files.add(describe(new AddFile(row.getStruct(0)))));
                }
            }
        }
        files.sort(null);
        return files;
    }

    private static String describe(AddFile file) {
        return file.getPath() + " " + file.getSize() + " "
                + file.getDeletionVector().map(vector -> vector.getPathOrInlineDv()) + " " + file.getBaseRowId();
    }
}

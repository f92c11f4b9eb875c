package dev.deltalog.interop.engines;

import io.delta.kernel.Table;
import io.delta.kernel.data.FilteredColumnarBatch;
import io.delta.kernel.data.Row;
import io.delta.kernel.defaults.engine.DefaultEngine;
import io.delta.kernel.engine.Engine;
import io.delta.kernel.internal.actions.AddFile;
import io.delta.kernel.utils.CloseableIterator;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.apache.hadoop.conf.Configuration;

/** Delta Kernel's view of a table. */
public final class Kernel {
    private static final Engine ENGINE = DefaultEngine.create(new Configuration());

    private Kernel() {}

    /** The live files, as {@link SharedTable#describeFiles} spells them. */
    public static List<String> describeFiles(Path root) throws IOException {
        List<String> files = new ArrayList<>();
        try (CloseableIterator<FilteredColumnarBatch> batches = Table.forPath(ENGINE, root.toString())
                .getLatestSnapshot(ENGINE)
                .getScanBuilder()
                .build()
                .getScanFiles(ENGINE)) {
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

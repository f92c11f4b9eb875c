package dev.deltalog.benchmarks.standalone;

import dev.deltalog.benchmarks.Digest;
import dev.deltalog.benchmarks.Library;
import dev.deltalog.benchmarks.Trial;
import io.delta.standalone.DeltaLog;
import io.delta.standalone.actions.AddFile;
import io.delta.standalone.data.CloseableIterator;
import io.delta.standalone.internal.DeltaLogImpl;
import java.io.IOException;
import java.nio.file.Path;
import org.apache.hadoop.conf.Configuration;

/** Standalone checkpoints only as part of a commit, so its internal method is called directly. */
public final class Jobs implements Library {
    private final Configuration configuration = new Configuration();

    public static void main(String[] arguments) throws IOException {
        Trial.run(new Jobs(), arguments);
    }

    @Override
    public void read(Path table, Digest files) throws IOException {
        try (CloseableIterator<AddFile> live = open(table).snapshot().scan().getFiles()) {
            while (live.hasNext()) {
                AddFile file = live.next();
                files.add(file.getPath(), file.getSize(), file.getPartitionValues(), file.getStats());
            }
        }
    }

    @Override
    public void checkpoint(Path table) {
        ((DeltaLogImpl) open(table)).checkpoint();
    }

    private DeltaLog open(Path table) {
        return DeltaLog.forTable(configuration, table.toString());
    }
}

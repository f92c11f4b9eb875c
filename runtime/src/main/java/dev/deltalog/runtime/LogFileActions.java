package dev.deltalog.runtime;

import dev.deltalog.model.SingleAction;
import dev.deltalog.runtime.internal.table.SingleLogFile;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;

/** Reads one file of a log by itself, for inspection. Only a {@link Snapshot} knows which of its actions still count. */
public final class LogFileActions {
    private LogFileActions() {}

    /**
     * The actions of a commit, a compaction, a checkpoint or a sidecar. Those of a Parquet file come grouped by kind, with
     * {@code dataChange} false. Close the stream unless you read it to its end.
     *
     * @throws dev.deltalog.model.DeltaLogException if the file is missing or damaged, or of a kind that holds no actions
     */
    public static Stream<SingleAction> read(Configuration configuration, Path file) {
        return SingleLogFile.actions(configuration, file);
    }
}

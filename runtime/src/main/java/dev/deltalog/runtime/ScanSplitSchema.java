package dev.deltalog.runtime;

import dev.deltalog.generator.KryoBinding;
import dev.deltalog.generator.WireType;
import dev.deltalog.model.AddFile;
import dev.deltalog.model.Bytes;
import dev.deltalog.model.DeltaLogException;
import dev.deltalog.model.SchemaStyle;
import dev.deltalog.runtime.internal.table.ScanSplits;
import dev.deltalog.runtime.internal.wire.ScanSplitJson;
import java.io.Serializable;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;
import org.immutables.value.Value;

/**
 * Some of a {@link Scan}'s files. A split can be read by itself, in any JVM, as long as the log files that it names exist. It
 * carries no settings and no credentials. Whoever reads a split opens the files that it names, so take splits only from
 * callers who may read those.
 */
@Value.Immutable
@SchemaStyle
@KryoBinding
@WireType
@ScanSplitJson.Binding
public sealed interface ScanSplitSchema extends Serializable permits ScanSplit {
    /** The URI of the table's root. */
    @Value.Redacted
    String getTableRoot();

    /** The version that was scanned. */
    long getVersion();

    /** The parts of the log that hold the files. */
    List<SplitPart> getParts();

    /** The scan's filter. */
    Optional<SplitFilter> getFilter();

    /** Whether the files have statistics. */
    boolean isWithStats();

    /** Whether those are cut down to the row count. */
    boolean isRowCountsOnly();

    /** The URI against which a logged path such as {@code /t/a} is qualified. */
    @Value.Redacted
    String getDefaultFileSystem();

    /** The keys of the files that commits after the checkpoint added or removed, packed into blocks. */
    @Value.Redacted
    List<Bytes> getSuperseded();

    /**
     * Reads this split's files on the calling thread. Close the stream unless you read it to its end.
     *
     * @throws DeltaLogException if the split is malformed
     */
    default Stream<AddFile> files(Configuration configuration) {
        return ScanSplits.files((ScanSplit) this, configuration, null);
    }

    /** The same, with a report to the listener when the stream ends. A split carries no listener of its own. */
    default Stream<AddFile> files(Configuration configuration, DeltaLogListener listener) {
        return ScanSplits.files((ScanSplit) this, configuration, listener);
    }
}

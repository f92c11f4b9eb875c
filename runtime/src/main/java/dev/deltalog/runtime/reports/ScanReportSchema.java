package dev.deltalog.runtime.reports;

import dev.deltalog.generator.WireType;
import dev.deltalog.model.OpenEnum;
import dev.deltalog.runtime.reports.internal.ScanReportJson;
import java.io.Serializable;
import java.util.Optional;
import org.immutables.value.Value;

/**
 * What a scan read, and what it left out. The counts of files are of the log's add actions.
 *
 * <p>Each add counts under the first reason that applies, also in a row group or sidecar that is skipped unread. For a stream
 * without a limit that is read to its end, the skipped, superseded and returned files add up to those seen, unless damage made it
 * read some twice. A plan of splits and the splits both see the commits' matching files.
 */
@Value.Immutable
@WireType
@ScanReportJson.Binding
public sealed interface ScanReportSchema extends OperationReport, Serializable permits ScanReport {
    /** The snapshot's version. */
    long getVersion();

    /** What the scan was asked for. */
    OpenEnum<ScanKind> getKind();

    /** The filter as SQL, with its literals. */
    Optional<String> getFilter();

    /** The limit, in rows. */
    Optional<Long> getLimit();

    /** False after a failure, for a stream that was closed before its end, and for a page that is not the last. */
    boolean isComplete();

    /** How many files it looked at. Those that no other count has were read ahead, or lay beyond a limit or a page. */
    long getFilesSeen();

    /** How many of them the filter ruled out by their partition values. */
    long getFilesSkippedByPartition();

    /** How many others it ruled out by their statistics. */
    long getFilesSkippedByStatistics();

    /** How many others a later action had removed or replaced. */
    long getFilesSuperseded();

    /** How many files it returned. A stream gets them in batches, and the whole of its last batch counts. */
    long getFilesReturned();

    /** Their total size. */
    long getSizeInBytes();

    /** How many splits were planned. */
    Optional<Long> getSplits();

    @Override
    default String toJson() {
        return ScanReportJson.toJson((ScanReport) this);
    }
}

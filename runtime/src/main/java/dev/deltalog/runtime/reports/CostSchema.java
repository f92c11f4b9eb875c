package dev.deltalog.runtime.reports;

import dev.deltalog.generator.WireType;
import dev.deltalog.runtime.reports.internal.CostJson;
import java.io.Serializable;
import org.immutables.value.Value;

/**
 * What an operation took. A call to the store counts in one report only, so the reports of a table can be added up.
 *
 * <p>That is the report of the innermost operation, so a commit's checkpoint has its own calls. The first operation that needs
 * what a snapshot caches pays for it. Requests to a catalog are not counted, nor a clone's calls through its source's log.
 */
@Value.Immutable
@WireType
@CostJson.Binding
public sealed interface CostSchema extends Serializable permits Cost {
    /** How long it took, with any operation inside it. For a stream, the caller's time between files is left out. */
    long getDurationNanos();

    /** The time in calls to the store, added up over all threads. */
    long getStoreNanos();

    /** How many listings it asked for. A store may need several requests for a long one. */
    long getListCalls();

    /** How often it asked about one path. */
    long getStatCalls();

    /** How often it opened a file, or tried to. */
    long getOpenCalls();

    /** How many byte ranges it read from the Parquet files and deletion vector files that it opened. */
    long getRangeCalls();

    /** How often it wrote a file, or tried to. */
    long getWriteCalls();

    /** How often it asked to delete. One call may name many files. */
    long getDeleteCalls();

    /** The bytes that it took from the store. A connector may fetch more. */
    long getBytesRead();

    /** The bytes that it gave to the store, also in writes that failed. */
    long getBytesWritten();

    /** The calls of all kinds. */
    default long storeCalls() {
        return getListCalls() + getStatCalls() + getOpenCalls() + getRangeCalls() + getWriteCalls() + getDeleteCalls();
    }

    /** This value as one line of JSON. */
    default String toJson() {
        return CostJson.toJson((Cost) this);
    }
}

package dev.deltalog.model;

import dev.deltalog.generator.WireName;
import dev.deltalog.generator.WireType;
import dev.deltalog.model.internal.json.VersionChecksumJson;
import java.util.List;
import java.util.Optional;
import org.immutables.value.Value;

/** The content of a {@code .crc} file: a summary of the table's state at one version. */
@Value.Immutable
@WireType
@VersionChecksumJson.Binding
public sealed interface VersionChecksumSchema extends Extensible permits VersionChecksum {
    /** The id of the transaction that made this version. */
    Optional<String> getTxnId();

    /** The total size of the live files in bytes. */
    long getTableSizeBytes();

    /** The number of live files. */
    long getNumFiles();

    /** The number of metadata actions in the state, which is 1. */
    @Value.Default
    default long getNumMetadata() {
        return 1;
    }

    /** The number of protocol actions in the state, which is 1. */
    @Value.Default
    default long getNumProtocol() {
        return 1;
    }

    /** This version's in-commit timestamp, in milliseconds since the epoch. */
    @WireName("inCommitTimestampOpt")
    Optional<Long> getInCommitTimestamp();

    /** All live application transactions. */
    Optional<List<SetTransaction>> getSetTransactions();

    /** All live domains. */
    Optional<List<DomainMetadata>> getDomainMetadata();

    /** The table's metadata. Old writers left it out. */
    Optional<Metadata> getMetadata();

    /** The table's protocol. Old writers left it out. */
    Optional<Protocol> getProtocol();

    /** The sizes of the live files. */
    Optional<FileSizeHistogram> getFileSizeHistogram();

    /** The same histogram, under the name that Delta Spark gives it. */
    Optional<FileSizeHistogram> getHistogramOpt();

    /** All live files, for a small table. */
    Optional<List<AddFile>> getAllFiles();

    /** The number of rows that deletion vectors delete. */
    @WireName("numDeletedRecordsOpt")
    Optional<Long> getNumDeletedRecords();

    /** The number of live files with a deletion vector. */
    @WireName("numDeletionVectorsOpt")
    Optional<Long> getNumDeletionVectors();

    /** The live files, counted by how many of their rows are deleted. */
    @WireName("deletedRecordCountsHistogramOpt")
    Optional<DeletedRecordCountsHistogram> getDeletedRecordCountsHistogram();

    /**
     * Copies the lists, so that the value is immutable. It runs whenever a value is built, so there is no need to call
     * it.
     */
    @Value.Check
    default VersionChecksumSchema normalized() {
        return VersionChecksumJson.withOwnLists((VersionChecksum) this);
    }
}

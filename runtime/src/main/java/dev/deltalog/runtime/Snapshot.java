package dev.deltalog.runtime;

import dev.deltalog.model.Action;
import dev.deltalog.model.AddFile;
import dev.deltalog.model.DomainMetadata;
import dev.deltalog.model.Metadata;
import dev.deltalog.model.Protocol;
import dev.deltalog.model.RemoveFile;
import dev.deltalog.model.Replayed;
import dev.deltalog.model.SetTransaction;
import dev.deltalog.model.VersionChecksum;
import dev.deltalog.model.types.StructType;
import dev.deltalog.runtime.follow.TableRecreatedException;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.hadoop.fs.Path;
import org.jspecify.annotations.Nullable;

/**
 * A table at one version. It is immutable and thread-safe, and holds no open resource. The version, protocol and
 * metadata are already loaded. Methods that return files, transactions, domains or times may read the log.
 */
public abstract class Snapshot {
    // Shared by the statistics of all its files.
    volatile FileStatistics.@Nullable Columns statisticsColumns;

    /** Only the library implements this class. */
    protected Snapshot() {}

    /** The table's root directory, qualified. Relative paths of files are below it. */
    public abstract Path getTableRoot();

    /** The version, from 0. */
    public abstract long getVersion();

    /** The protocol, which says what readers and writers must implement. */
    public abstract Protocol getProtocol();

    /** The table's identity, schema text, partition columns and properties. */
    public abstract Metadata getMetadata();

    /**
     * The table's schema.
     *
     * @throws dev.deltalog.model.DeltaLogException if the metadata has no valid {@code schemaString}
     */
    public StructType getSchema() {
        return getMetadata().schema();
    }

    /** The {@code delta.*} properties, typed. */
    public TableProperties getProperties() {
        return TableProperties.of(getMetadata());
    }

    /** Which table features are supported, and which are active. */
    public TableFeatures getFeatures() {
        return TableFeatures.of(getProtocol(), getMetadata());
    }

    /** The latest transaction of each application, by application id, without expired ones. */
    public abstract Map<String, SetTransaction> getTransactions();

    /** The live domains, by name. */
    public abstract Map<String, DomainMetadata> getDomainMetadata();

    /** The logical path of each clustering column, in order. It is empty unless the table is clustered. */
    public abstract List<List<String>> getClusteringColumns();

    /**
     * The actions of one kind that make up this version, as that kind's {@link Replayed} annotation says: the newest for
     * each key, in the order of the keys, without those that were removed or have expired. For {@link AddFile} and
     * {@link RemoveFile} it collects {@link #files} and {@link #tombstones}, which a large table should stream instead.
     *
     * @param kind the action's class, such as {@code DomainMetadata.class}
     * @throws IllegalArgumentException if it is not the class of an action that is table state
     */
    public abstract <A extends Action> List<A> getState(Class<A> kind);

    /**
     * The content of this version's {@code .crc} file, if it has a valid one that is not older than its commit file.
     * Some writers get its totals wrong, and
     * this method does not check them. It is empty once a complete listing of the files has contradicted them.
     */
    public abstract Optional<VersionChecksum> getChecksum();

    /** When this version was committed, as time travel sees it. Empty if only a checkpoint of it survives. */
    public abstract Optional<Instant> timestamp();

    /**
     * The live files, in no particular order and with {@code dataChange} false. Close the stream unless you read it to
     * its end. Damage may show only late, as a {@link CorruptLogException}: the list is complete once the stream ends.
     *
     * @throws UnsupportedTableException if the table needs a catalog, or a reader feature that is unknown or that
     *     {@link DeltaLogOptions#withReaderFeatures} leaves out
     */
    public Stream<AddFile> files() {
        return scan().files();
    }

    /**
     * The removed files that are still within their retention period, with {@code dataChange} false. See
     * {@link #files}.
     */
    public abstract Stream<RemoveFile> tombstones();

    /** Starts a scan of all the live files, which you can then filter. */
    public abstract Scan scan();

    /**
     * Returns the table at its newest version, reading only the commits since this one. If there are none, it returns
     * this snapshot. If the table was dropped and recreated, it returns the new table, which has another
     * {@link Metadata#getId() id}.
     */
    public abstract Snapshot update();

    /**
     * Checks that a later snapshot, such as the result of {@link #update}, is of this table. A commit that only changes the table's
     * id does not make it another table.
     *
     * @throws TableRecreatedException if the table was dropped and recreated
     */
    public abstract void checkSameTable(Snapshot later);

    /**
     * The path of a version's commit file. It is the staged file if this snapshot was built from one, and otherwise the
     * published file.
     *
     * @throws IllegalArgumentException if the version is negative, or newer than this snapshot
     */
    public abstract Path commitFile(long version);

    /** Reads and writes the table's deletion vectors, with the settings, store and credentials of this snapshot. */
    public abstract DeletionVectors deletionVectors();

    /** Starts a transaction that builds on this version. It need not be the newest. */
    public abstract Transaction newTransaction();

    /**
     * Writes a checkpoint of this version in the form that {@code delta.checkpointPolicy} asks for. A valid checkpoint
     * that is already there is kept. It also writes a newly computed {@code .crc} file, and updates
     * {@code _last_checkpoint} unless a newer checkpoint exists. Commits do this by themselves every
     * {@code delta.checkpointInterval} versions.
     *
     * <p>The checkpoint honours {@code delta.checkpoint.writeStatsAsJson} and {@code writeStatsAsStruct}. Its codec is Snappy,
     * unless {@code delta.parquet.compression.codec} is {@code zstd}, {@code gzip} or {@code none}. A damaged checkpoint of this
     * version is replaced, but a {@code .crc} file never is.
     *
     * <p>Files are sorted by partition, which needs room in {@code java.io.tmpdir}: about the size of their actions as JSON.
     * After a checkpoint of this library, only the commits since are sorted. A row group has up to 50,000 actions or 16 MiB, and
     * a sidecar up to 50,000 actions. A filter always reads one that has a null partition value.
     *
     * @throws UnsupportedTableException if the table has a feature that is unknown
     */
    public abstract CheckpointResult checkpoint();

    /**
     * Makes the checks of {@link #checkpoint}, and writes nothing.
     *
     * @return false if the version has a valid checkpoint, which would be kept
     */
    public abstract boolean dryRunCheckpoint();
}

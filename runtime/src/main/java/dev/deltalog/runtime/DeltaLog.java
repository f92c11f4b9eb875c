package dev.deltalog.runtime;

import dev.deltalog.model.Metadata;
import dev.deltalog.model.types.StructType;
import dev.deltalog.runtime.internal.table.DeltaLogImpl;
import java.time.Instant;
import java.util.List;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;

/**
 * The transaction log of one table. It is thread-safe, caches nothing and needs no closing: each call reads what it needs.
 *
 * <p>Any call may throw {@link TableNotFoundException}, {@link CorruptLogException} or {@link StorageException}.
 */
public abstract class DeltaLog {
    /** Only the library implements this class. */
    protected DeltaLog() {}

    /**
     * The log of the table whose root is at this path or URI. The table need not exist yet. A path without a scheme is on local
     * disk, where Hadoop's settings are never parsed. Any other store gets those of {@code new Configuration()}.
     */
    public static DeltaLog forTable(String tableRoot) {
        return forTable(tableRoot, DeltaLogOptions.defaults());
    }

    /** Like {@link #forTable(String)}, with options. An {@link AtomicStore} works through Hadoop, and so needs its settings. */
    public static DeltaLog forTable(String tableRoot, DeltaLogOptions options) {
        return DeltaLogImpl.forTable(tableRoot, options);
    }

    /** The log of the table in this directory on local disk. See {@link #forTable(String)}. */
    public static DeltaLog forTable(java.nio.file.Path tableRoot) {
        return forTable(tableRoot, DeltaLogOptions.defaults());
    }

    /** Like {@link #forTable(java.nio.file.Path)}, with options. */
    public static DeltaLog forTable(java.nio.file.Path tableRoot, DeltaLogOptions options) {
        return DeltaLogImpl.forTable(tableRoot, options);
    }

    /** The log of the table whose root is at this path or URI. The table need not exist yet. */
    public static DeltaLog forTable(Configuration configuration, String tableRoot) {
        return forTable(configuration, tableRoot, DeltaLogOptions.defaults());
    }

    /** The log of the table with this root. The table need not exist yet. */
    public static DeltaLog forTable(Configuration configuration, Path tableRoot) {
        return forTable(configuration, tableRoot, DeltaLogOptions.defaults());
    }

    /** The log of the table whose root is at this path or URI, with a catalog, an executor or other options. */
    public static DeltaLog forTable(Configuration configuration, String tableRoot, DeltaLogOptions options) {
        return DeltaLogImpl.forTable(configuration, tableRoot, options);
    }

    /** The log of the table with this root, with a catalog, an executor or other options. */
    public static DeltaLog forTable(Configuration configuration, Path tableRoot, DeltaLogOptions options) {
        return DeltaLogImpl.forTable(configuration, tableRoot, options);
    }

    /** The table's root directory, qualified. */
    public abstract Path getTableRoot();

    /** The table's {@code _delta_log} directory. */
    public abstract Path getLogPath();

    /** Whether the table has any version. */
    public abstract boolean exists();

    /** The table at its newest version. To follow a table, call {@link Snapshot#update} on the result. */
    public abstract Snapshot snapshot();

    /**
     * The table at a version.
     *
     * @throws VersionNotFoundException if the version is too old or too new
     */
    public abstract Snapshot snapshotAt(long version);

    /**
     * The table as it was at an instant.
     *
     * <p>This lists the whole log once, because any earlier commit can raise a commit's {@link Commit#getTimestamp time}.
     *
     * @throws VersionNotFoundException if the instant is before the earliest available commit, or after the latest
     */
    public abstract Snapshot snapshotAt(Instant instant);

    /** The oldest version that can still be rebuilt. */
    public abstract long earliestVersion();

    /**
     * The newest version committed at or before an instant, to the millisecond. After the latest commit, that is the newest
     * version, so the answer for a future instant can still change.
     *
     * @throws VersionNotFoundException if the instant is before the earliest available commit
     */
    public abstract long versionAtOrBefore(Instant instant);

    /**
     * The first version committed at or after an instant, to the millisecond.
     *
     * @throws VersionNotFoundException if the instant is after the latest commit, or commits since then may have been cleaned up
     */
    public abstract long versionAtOrAfter(Instant instant);

    /**
     * The commits from a version to the newest, oldest first. Each is read when the stream reaches it. From the next
     * version, the stream is empty. To keep up with a table, use a {@code Follower}, which also notices that it was recreated.
     *
     * @throws VersionNotFoundException if that commit has been cleaned up, or is beyond the next version
     * @throws CorruptLogException if a commit in the range is missing
     * @throws UnsupportedTableException when the stream reaches a version that {@link DeltaLogOptions#withReaderFeatures} refuses
     */
    public abstract Stream<Commit> changes(long fromVersion);

    /** Like {@link #changes(long)}, up to and including {@code toVersion}, which must exist. */
    public abstract Stream<Commit> changes(long fromVersion, long toVersion);

    /**
     * The commit of one version.
     *
     * @throws VersionNotFoundException if it has been cleaned up, or does not exist yet
     */
    public Commit commitAt(long version) {
        return changes(version, version).findFirst().orElseThrow();
    }

    /** The commits that are still in the log, newest first. Each is read lazily, as far as its {@code commitInfo}. */
    public abstract Stream<Commit> history();

    /**
     * Starts the transaction that creates the table. The id and creation time are filled in if absent, and the protocol
     * is the lowest that the metadata needs. Its commit throws {@link ProtocolChangedException} if a table is there.
     *
     * <p>The commit must add each visible file of the directory, since a vacuum would delete the rest. Empty files do not count,
     * nor do names that start with {@code _} or {@code .}, except partition directories, {@code _change_data} and
     * {@code _delta_index}. The directory must not lie inside another Delta or Hudi table, as far up as the credentials can see.
     */
    public abstract Transaction createTable(Metadata metadata);

    /** Like {@link #createTable(Metadata)}, from just a schema. Set any properties on the transaction. */
    public Transaction createTable(StructType schema, String... partitionColumns) {
        return createTable(Metadata.builder()
                .schemaString(schema.toJson())
                .partitionColumns(List.of(partitionColumns))
                .build());
    }

    /** Writes a log compaction file for an inclusive range of commits. A valid one that is already there is kept. */
    public abstract CompactionResult writeCompaction(long fromVersion, long toVersion);

    /** Makes the checks of {@link #writeCompaction}, and gives the result that it would have. It writes nothing. */
    public abstract CompactionResult dryRunCompaction(long fromVersion, long toVersion);

    /** Finds the expired log files, but deletes nothing. A commit that writes a checkpoint also cleans up by itself. */
    public abstract LogCleanup planCleanup();

    /**
     * Publishes, in order, the commits that the table's catalog has ratified. Each commit does this by itself, so it is
     * needed only after a failure, or for another writer's commits.
     *
     * @return the version up to which the log is now published
     */
    public abstract long backfill();
}

package dev.deltalog.runtime;

import dev.deltalog.model.Metadata;
import dev.deltalog.model.Secrets;
import dev.deltalog.model.types.StructType;
import dev.deltalog.runtime.internal.log.Listings;
import dev.deltalog.runtime.internal.log.LogListing;
import dev.deltalog.runtime.internal.log.TableContext;
import dev.deltalog.runtime.internal.log.UnusableFiles;
import dev.deltalog.runtime.internal.snapshot.SnapshotReports;
import dev.deltalog.runtime.internal.snapshot.TableState;
import dev.deltalog.runtime.internal.snapshot.Versions;
import dev.deltalog.runtime.internal.snapshot.history.CommitLog;
import dev.deltalog.runtime.internal.snapshot.history.TimeTravel;
import dev.deltalog.runtime.internal.txn.PendingTransaction;
import dev.deltalog.runtime.internal.txn.ReadSnapshot;
import dev.deltalog.runtime.internal.upkeep.Backfill;
import dev.deltalog.runtime.internal.upkeep.CleanupPlanner;
import dev.deltalog.runtime.internal.upkeep.Compactor;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;

/**
 * The transaction log of one table. It is thread-safe, caches nothing and needs no closing: each call reads what it needs.
 *
 * <p>Any call may throw {@link TableNotFoundException}, {@link CorruptLogException} or {@link StorageException}.
 */
public final class DeltaLog {
    private final TableContext table;

    DeltaLog(TableContext table) {
        this.table = table;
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
        return forTable(configuration, TablePaths.parse(tableRoot), options);
    }

    /** The log of the table with this root, with a catalog, an executor or other options. */
    public static DeltaLog forTable(Configuration configuration, Path tableRoot, DeltaLogOptions options) {
        return new DeltaLog(TableContext.of(configuration, tableRoot, options));
    }

    /** The table's root directory, qualified. */
    public Path getTableRoot() {
        return table.root();
    }

    /** The table's {@code _delta_log} directory. */
    public Path getLogPath() {
        return table.logPath();
    }

    /** Whether the table has any version. */
    public boolean exists() {
        return Listings.forLatest(table, UnusableFiles.NONE).latestVersion() >= 0;
    }

    /** The table at its newest version. To follow a table, call {@link Snapshot#update} on the result. */
    public Snapshot snapshot() {
        return new Snapshot(SnapshotReports.loading(table, () -> TableState.latest(table)));
    }

    /**
     * The table at a version.
     *
     * @throws VersionNotFoundException if the version is too old or too new
     */
    public Snapshot snapshotAt(long version) {
        return new Snapshot(SnapshotReports.loading(table, () -> TableState.at(table, version)));
    }

    /**
     * The table as it was at an instant.
     *
     * @throws VersionNotFoundException if the instant is before the earliest available commit, or after the latest
     */
    public Snapshot snapshotAt(Instant instant) {
        return new Snapshot(SnapshotReports.loading(table, () -> new TimeTravel(table).stateAt(instant)));
    }

    /** The oldest version that can still be rebuilt. */
    public long earliestVersion() {
        return Versions.range(table, LogListing.from(table, 0)).earliest();
    }

    /**
     * The newest version committed at or before an instant, to the millisecond.
     *
     * @throws VersionNotFoundException if the instant is before the earliest available commit, or after the latest
     */
    public long versionAtOrBefore(Instant instant) {
        return new TimeTravel(table).atOrBefore(instant, false);
    }

    /**
     * The first version committed at or after an instant, to the millisecond.
     *
     * @throws VersionNotFoundException if the instant is after the latest commit, or commits since then may have been cleaned up
     */
    public long versionAtOrAfter(Instant instant) {
        return new TimeTravel(table).atOrAfter(instant);
    }

    /**
     * The commits from a version to the newest, oldest first. Each is read when the stream reaches it. From the next
     * version, the stream is empty. To keep up with a table, use a {@code Follower}, which also notices that it was recreated.
     *
     * @throws VersionNotFoundException if that commit has been cleaned up, or is beyond the next version
     * @throws CorruptLogException if a commit in the range is missing
     */
    public Stream<Commit> changes(long fromVersion) {
        return CommitLog.changes(table, fromVersion, Optional.empty()).map(Commit::new);
    }

    /** Like {@link #changes(long)}, up to and including {@code toVersion}, which must exist. */
    public Stream<Commit> changes(long fromVersion, long toVersion) {
        return CommitLog.changes(table, fromVersion, Optional.of(toVersion)).map(Commit::new);
    }

    /** The commits that are still in the log, newest first. Each is read lazily, as far as its {@code commitInfo}. */
    public Stream<Commit> history() {
        return CommitLog.history(table).map(Commit::new);
    }

    /**
     * Starts the transaction that creates the table. The id and creation time are filled in if absent, and the protocol
     * is the lowest that the metadata needs. Its commit throws {@link ProtocolChangedException} if a table is there.
     */
    public Transaction createTable(Metadata metadata) {
        return new Transaction(new PendingTransaction(ReadSnapshot.ofNewTable(table))).updateMetadata(metadata);
    }

    /** Like {@link #createTable(Metadata)}, from just a schema. Set any properties on the transaction. */
    public Transaction createTable(StructType schema, String... partitionColumns) {
        return createTable(Metadata.builder()
                .schemaString(schema.toJson())
                .partitionColumns(List.of(partitionColumns))
                .build());
    }

    /** Writes a log compaction file for an inclusive range of commits. A valid one that is already there is kept. */
    public CompactionResult writeCompaction(long fromVersion, long toVersion) {
        return new CompactionResult(Compactor.compact(table, fromVersion, toVersion));
    }

    /** Like {@link #writeCompaction}, but returns only the file's path. */
    public Path compact(long fromVersion, long toVersion) {
        return writeCompaction(fromVersion, toVersion).getPath();
    }

    /** Finds the expired log files, but deletes nothing. A commit that writes a checkpoint also cleans up by itself. */
    public LogCleanup planCleanup() {
        return new LogCleanup(CleanupPlanner.plan(snapshot().state()));
    }

    /**
     * Publishes, in order, the commits that the table's catalog has ratified. Each commit does this by itself, so it is
     * needed only after a failure, or for another writer's commits.
     *
     * @return the version up to which the log is now published
     */
    public long backfill() {
        long version = TableState.latest(table).version();
        Backfill.upTo(table, version);
        return version;
    }

    @Override
    public String toString() {
        return Secrets.hidePasswords("DeltaLog{" + table.root() + "}");
    }

    TableContext table() {
        return table;
    }
}

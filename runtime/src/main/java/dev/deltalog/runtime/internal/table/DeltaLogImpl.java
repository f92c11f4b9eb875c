package dev.deltalog.runtime.internal.table;

import dev.deltalog.model.Metadata;
import dev.deltalog.model.Secrets;
import dev.deltalog.runtime.Commit;
import dev.deltalog.runtime.CompactionResult;
import dev.deltalog.runtime.DeltaLog;
import dev.deltalog.runtime.DeltaLogOptions;
import dev.deltalog.runtime.DeltaTimeTravelSpec;
import dev.deltalog.runtime.LogCleanup;
import dev.deltalog.runtime.Snapshot;
import dev.deltalog.runtime.Transaction;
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
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;

/** The log of the table that a context describes. */
public final class DeltaLogImpl extends DeltaLog {
    private final TableContext table;

    public DeltaLogImpl(TableContext table) {
        this.table = table;
    }

    public static DeltaLog forTable(Configuration configuration, String tableRoot, DeltaLogOptions options) {
        return forTable(configuration, TablePaths.parse(tableRoot), options);
    }

    public static DeltaLog forTable(Configuration configuration, Path tableRoot, DeltaLogOptions options) {
        return new DeltaLogImpl(TableContext.of(configuration, tableRoot, options));
    }

    public static DeltaLog forTable(String tableRoot, DeltaLogOptions options) {
        return new DeltaLogImpl(TableContext.of(TablePaths.parse(tableRoot), options));
    }

    public static DeltaLog forTable(java.nio.file.Path tableRoot, DeltaLogOptions options) {
        return new DeltaLogImpl(TableContext.of(TablePaths.of(tableRoot), options));
    }

    @Override
    public Path getTableRoot() {
        return table.root();
    }

    @Override
    public Path getLogPath() {
        return table.logPath();
    }

    @Override
    public boolean exists() {
        return Listings.forLatest(table, UnusableFiles.NONE).latestVersion() >= 0;
    }

    @Override
    public Snapshot snapshot() {
        return new SnapshotImpl(SnapshotReports.loading(table, () -> TableState.latest(table)));
    }

    @Override
    public Snapshot snapshotAt(long version) {
        return new SnapshotImpl(SnapshotReports.loading(table, () -> TableState.at(table, version)));
    }

    @Override
    public Snapshot snapshotAt(Instant instant) {
        return new SnapshotImpl(SnapshotReports.loading(table, () -> new TimeTravel(table).stateAt(instant)));
    }

    @Override
    public long earliestVersion() {
        return Versions.range(table, LogListing.from(table, 0)).earliest();
    }

    @Override
    public long versionAtOrBefore(Instant instant) {
        return new TimeTravel(table).atOrBefore(instant, true);
    }

    @Override
    public long versionAtOrAfter(Instant instant) {
        return new TimeTravel(table).atOrAfter(instant);
    }

    @Override
    public Stream<Commit> changes(long fromVersion) {
        return CommitLog.changesForCaller(table, fromVersion, Optional.empty());
    }

    @Override
    public Stream<Commit> changes(long fromVersion, long toVersion) {
        return CommitLog.changesForCaller(table, fromVersion, Optional.of(toVersion));
    }

    @Override
    public Stream<Commit> history() {
        return CommitLog.history(table);
    }

    @Override
    public Transaction createTable(Metadata metadata) {
        return new TransactionImpl(new PendingTransaction(ReadSnapshot.ofNewTable(table))).updateMetadata(metadata);
    }

    @Override
    public CompactionResult writeCompaction(long fromVersion, long toVersion) {
        return Compactor.compact(table, fromVersion, toVersion);
    }

    @Override
    public CompactionResult dryRunCompaction(long fromVersion, long toVersion) {
        return Compactor.dryRun(table, fromVersion, toVersion);
    }

    @Override
    public LogCleanup planCleanup() {
        return new LogCleanupImpl(CleanupPlanner.plan(SnapshotImpl.stateOf(snapshot())));
    }

    @Override
    public long backfill() {
        long version = TableState.latest(table).version();
        Backfill.upTo(table, version);
        return version;
    }

    @Override
    public String toString() {
        return Secrets.hidePasswords("DeltaLog{" + table.root() + "}");
    }

    /** The version that the spec means. Fails if it cannot be rebuilt. */
    public static long resolve(DeltaLog log, DeltaTimeTravelSpec spec, boolean canReturnLastCommit) {
        spec.getVersion().ifPresent(version -> Versions.check(tableOf(log), version));
        return spec.getVersion()
                .orElseGet(() -> new TimeTravel(tableOf(log))
                        .atOrBefore(spec.getTimestamp().orElseThrow(), canReturnLastCommit));
    }

    /** Every log is one of these. */
    public static TableContext tableOf(DeltaLog log) {
        return ((DeltaLogImpl) log).table;
    }
}

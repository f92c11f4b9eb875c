package dev.deltalog.runtime.internal.jobs.follow;

import dev.deltalog.model.Metadata;
import dev.deltalog.runtime.DeltaLog;
import dev.deltalog.runtime.Snapshot;
import dev.deltalog.runtime.VersionNotFoundException;
import dev.deltalog.runtime.follow.FollowOffset;
import dev.deltalog.runtime.follow.OffsetExpiredException;
import dev.deltalog.runtime.follow.TableRecreatedException;
import dev.deltalog.runtime.internal.log.TableContext;
import dev.deltalog.runtime.internal.protocol.ProtocolSupport;
import dev.deltalog.runtime.internal.protocol.TableDefinition;
import dev.deltalog.runtime.internal.snapshot.TableIdentity;
import dev.deltalog.runtime.internal.snapshot.TableState;
import dev.deltalog.runtime.internal.table.DeltaLogImpl;
import dev.deltalog.runtime.internal.table.SnapshotImpl;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.Optional;

/** Finds the snapshot that gives the protocol and the metadata with which to start reading. */
public final class Baselines {
    private Baselines() {}

    public static FollowOffset beforeCommit(Metadata table, long version) {
        return new FollowOffset(table.getId(), version, 0, false);
    }

    public static FollowOffset offsetAt(DeltaLog log, Instant time) {
        Snapshot latest = log.snapshot();
        boolean isPast = !time.isAfter(DeltaLogImpl.tableOf(log).clock().instant());
        return isPast
                        && latest.timestamp()
                                .filter(time.truncatedTo(ChronoUnit.MILLIS)::isAfter)
                                .isPresent()
                ? FollowOffset.after(latest)
                : FollowOffset.atVersion(log, log.versionAtOrAfter(time));
    }

    /** The version before a commit, or else the commit's own, which has what is in force for that commit too. */
    public static Snapshot forCommit(DeltaLog log, long version) {
        return before(log, version).orElseGet(() -> log.snapshotAt(version));
    }

    /** The version before a commit, if there is one and the log still has it. */
    static Optional<Snapshot> before(DeltaLog log, long version) {
        try {
            return version > 0 ? Optional.of(log.snapshotAt(version - 1)) : Optional.empty();
        } catch (VersionNotFoundException e) {
            return Optional.empty();
        }
    }

    /** Fails by name if the offset is another table's, or has expired. */
    static Snapshot forOffset(DeltaLog log, FollowOffset offset) {
        long version = offset.getVersion();
        try {
            Snapshot baseline = offset.isInSnapshot() || offset.getPosition() > 0
                    ? log.snapshotAt(version)
                    : forCommit(log, version);
            checkSameTable(offset, baseline);

            return baseline;
        } catch (VersionNotFoundException e) {
            checkSameTable(offset, log.snapshot());
            throw version < e.getEarliestVersion() ? new OffsetExpiredException(log, version, e) : e;
        }
    }

    private static void checkSameTable(FollowOffset offset, Snapshot found) {
        TableState state = SnapshotImpl.stateOf(found);
        new TableIdentity(state.table(), offset.getTableId(), offset.getVersion(), null, null)
                .check(state, TableRecreatedException::new);
    }

    static TableDefinition definitionOf(Snapshot snapshot) {
        return new TableDefinition(snapshot.getProtocol(), snapshot.getMetadata());
    }

    static void checkReadable(DeltaLog log, long version, TableDefinition definition) {
        TableContext table = DeltaLogImpl.tableOf(log);
        ProtocolSupport.checkReadable(definition.protocol(), definition.metadata(), table.catalog() != null);
        table.checkReaderFeatures(version, definition.protocol());
    }
}

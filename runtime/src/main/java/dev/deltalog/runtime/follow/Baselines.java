package dev.deltalog.runtime.follow;

import dev.deltalog.runtime.DeltaLog;
import dev.deltalog.runtime.Snapshot;
import dev.deltalog.runtime.VersionNotFoundException;
import dev.deltalog.runtime.internal.protocol.ProtocolSupport;
import dev.deltalog.runtime.internal.protocol.TableDefinition;
import dev.deltalog.runtime.jobs.internal.Insides;
import java.util.Optional;

/** Finds the snapshot that gives the protocol and the metadata with which to start reading. */
final class Baselines {
    private Baselines() {}

    /** The version before a commit, or else the commit's own, which has what is in force for that commit too. */
    static Snapshot forCommit(DeltaLog log, long version) {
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
            TableRecreatedException.check(offset.getTableId(), baseline);

            return baseline;
        } catch (VersionNotFoundException e) {
            TableRecreatedException.check(offset.getTableId(), log.snapshot());
            throw version < e.getEarliestVersion() ? new OffsetExpiredException(log, version, e) : e;
        }
    }

    static TableDefinition definitionOf(Snapshot snapshot) {
        return new TableDefinition(snapshot.getProtocol(), snapshot.getMetadata());
    }

    static void checkReadable(DeltaLog log, TableDefinition definition) {
        ProtocolSupport.checkReadable(
                definition.protocol(), definition.metadata(), Insides.of(log).catalog() != null);
    }
}

package dev.deltalog.runtime.internal.txn.publish;

import dev.deltalog.model.DomainMetadata;
import dev.deltalog.model.Metadata;
import dev.deltalog.model.Protocol;
import dev.deltalog.runtime.internal.protocol.Feature;
import dev.deltalog.runtime.internal.protocol.FileActionList;
import dev.deltalog.runtime.internal.protocol.TableDefinition;
import dev.deltalog.runtime.internal.protocol.TableProperty;
import dev.deltalog.runtime.internal.protocol.rules.RowTrackingRules;
import dev.deltalog.runtime.internal.txn.CommitActions;
import dev.deltalog.runtime.internal.txn.PreparedCommit;
import dev.deltalog.runtime.internal.txn.ReadSnapshot;
import dev.deltalog.runtime.internal.txn.RowIds;
import java.io.IOException;
import java.io.OutputStream;
import java.util.Optional;

/** A prepared commit, stamped for one version: with its times, its row ids and its row commit versions. */
record CommitAttempt(long version, CommitActions actions, Protocol protocol, Metadata metadata) {

    static CommitAttempt after(RebaseState rebase, PreparedCommit prepared) {
        ReadSnapshot snapshot = prepared.transaction().snapshot();
        long version = rebase.version() + 1;
        CommitActions actions = prepared.actions().copy();
        Protocol protocol = rebase.protocol();
        long now = snapshot.now();
        if (Feature.IN_COMMIT_TIMESTAMP.isActive(protocol, prepared.metadata())) {
            now = stampInCommitTimestamp(actions, rebase, prepared, now);
        }
        actions.info = actions.info.withTimestamp(now);
        if (prepared.transaction().origin().isPresent()) {
            // VACUUM counts from this time, and the plan may be much older than the commit.
            long removedAt = now;
            actions.removes.replaceAll(remove -> remove.withDeletionTimestamp(removedAt));
        }
        if (RowTrackingRules.assignsIds(new TableDefinition(protocol, prepared.metadata()))) {
            Optional<DomainMetadata> mark = rebase.rowIdDomain().or(() -> snapshot.domain(RowIds.DOMAIN));
            RowIds.assign(
                    actions,
                    version,
                    mark,
                    prepared.transaction()
                            .restored()
                            .map(state -> state.domains().get(RowIds.DOMAIN)));
        }
        return new CommitAttempt(
                version, actions, protocol, actions.metadata != null ? actions.metadata : prepared.metadata());
    }

    private static long stampInCommitTimestamp(
            CommitActions actions, RebaseState rebase, PreparedCommit prepared, long now) {
        ReadSnapshot snapshot = prepared.transaction().snapshot();
        long timestamp = now;
        if (snapshot.hasInCommitTimestamps()) {
            timestamp = Math.max(now, rebase.inCommitTimestamp() + 1);
        } else if (!snapshot.isNew()) {
            timestamp = Math.max(now, snapshot.fileTime(rebase.version()) + 1);
            actions.metadata = TableProperty.IN_COMMIT_TIMESTAMP_ENABLEMENT_TIMESTAMP.set(
                    TableProperty.IN_COMMIT_TIMESTAMP_ENABLEMENT_VERSION.set(prepared.metadata(), rebase.version() + 1),
                    timestamp);
        }
        actions.info = actions.info.withInCommitTimestamp(timestamp);
        return timestamp;
    }

    void writeTo(OutputStream out) throws IOException {
        FileActionList.writeLines(actions.stream(), out);
    }
}

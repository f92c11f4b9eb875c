package dev.deltalog.runtime.internal.txn.publish;

import com.fasterxml.jackson.core.JsonProcessingException;
import dev.deltalog.model.Action;
import dev.deltalog.model.ActionJson;
import dev.deltalog.model.DomainMetadata;
import dev.deltalog.model.Metadata;
import dev.deltalog.model.Protocol;
import dev.deltalog.runtime.InvalidCommitException;
import dev.deltalog.runtime.internal.protocol.Feature;
import dev.deltalog.runtime.internal.protocol.TableProperty;
import dev.deltalog.runtime.internal.txn.CommitActions;
import dev.deltalog.runtime.internal.txn.PreparedCommit;
import dev.deltalog.runtime.internal.txn.ReadSnapshot;
import dev.deltalog.runtime.internal.txn.RowIds;
import java.io.IOException;
import java.io.OutputStream;
import java.util.Optional;

/** A plan, stamped for one version: with its times, its row ids and its row commit versions. */
record CommitAttempt(long version, CommitActions actions, Protocol protocol, Metadata metadata) {

    static CommitAttempt after(RebaseState head, PreparedCommit plan) {
        ReadSnapshot base = plan.draft().base;
        long version = head.version() + 1;
        CommitActions actions = plan.actions().copy();
        Protocol protocol = head.protocol();
        long now = base.now();
        if (Feature.IN_COMMIT_TIMESTAMP.isActive(protocol, plan.metadata())) {
            now = stampInCommitTimestamp(actions, head, plan, now);
        }
        actions.info = actions.info.withTimestamp(now);
        if (RowIds.areAssigned(protocol, plan.metadata())) {
            Optional<DomainMetadata> mark = head.rowIdDomain().or(() -> base.domain(RowIds.DOMAIN));
            RowIds.assign(actions, version, mark);
        }
        return new CommitAttempt(
                version, actions, protocol, actions.metadata != null ? actions.metadata : plan.metadata());
    }

    private static long stampInCommitTimestamp(CommitActions actions, RebaseState head, PreparedCommit plan, long now) {
        ReadSnapshot base = plan.draft().base;
        long timestamp = now;
        if (base.hasInCommitTimestamps()) {
            timestamp = Math.max(now, head.inCommitTimestamp() + 1);
        } else if (!base.isNew()) {
            timestamp = Math.max(now, base.fileTime(head.version()) + 1);
            actions.metadata = TableProperty.IN_COMMIT_TIMESTAMP_ENABLEMENT_TIMESTAMP.set(
                    TableProperty.IN_COMMIT_TIMESTAMP_ENABLEMENT_VERSION.set(plan.metadata(), head.version() + 1),
                    timestamp);
        }
        actions.info = actions.info.withInCommitTimestamp(timestamp);
        return timestamp;
    }

    void writeTo(OutputStream out) throws IOException {
        try {
            ActionJson.writeLines(actions.stream().map(Action::wrap).toList(), out);
        } catch (JsonProcessingException e) {
            // An IOException by type, but it leaves no doubt about the outcome.
            throw new InvalidCommitException("An action cannot be written as JSON: " + e.getOriginalMessage(), e);
        }
    }
}

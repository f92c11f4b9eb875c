package dev.deltalog.runtime.internal.commit;

import com.fasterxml.jackson.core.JsonProcessingException;
import dev.deltalog.model.Action;
import dev.deltalog.model.ActionJson;
import dev.deltalog.model.DomainMetadata;
import dev.deltalog.model.Metadata;
import dev.deltalog.model.Protocol;
import dev.deltalog.runtime.InvalidCommitException;
import dev.deltalog.runtime.internal.evolution.MetadataCompletion;
import dev.deltalog.runtime.internal.features.Feature;
import java.io.IOException;
import java.io.OutputStream;
import java.util.Optional;

/** A plan, stamped for one version: with its times, its row ids and its row commit versions. */
record Attempt(long version, Actions actions, Protocol protocol, Metadata metadata) {

    static Attempt after(Head head, Plan plan) {
        Base base = plan.draft().base;
        long version = head.version() + 1;
        Actions actions = plan.actions().copy();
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
        return new Attempt(version, actions, protocol, actions.metadata != null ? actions.metadata : plan.metadata());
    }

    private static long stampInCommitTimestamp(Actions actions, Head head, Plan plan, long now) {
        Base base = plan.draft().base;
        long timestamp = now;
        if (base.hasInCommitTimestamps()) {
            timestamp = Math.max(now, head.inCommitTimestamp() + 1);
        } else if (!base.isNew()) {
            timestamp = Math.max(now, base.fileTime(head.version()) + 1);
            actions.metadata = plan.metadata()
                    .withConfiguration(plan.metadata()
                            .getConfiguration()
                            .with(MetadataCompletion.ICT_VERSION, Long.toString(head.version() + 1))
                            .with(MetadataCompletion.ICT_TIMESTAMP, Long.toString(timestamp)));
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

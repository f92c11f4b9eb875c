package dev.deltalog.runtime.internal.txn.publish;

import dev.deltalog.model.Metadata;
import dev.deltalog.model.Protocol;
import dev.deltalog.runtime.internal.protocol.Feature;
import dev.deltalog.runtime.internal.protocol.FileActionList;
import dev.deltalog.runtime.internal.protocol.TableDefinition;
import dev.deltalog.runtime.internal.txn.CommitActions;
import dev.deltalog.runtime.internal.txn.PreparedCommit;
import dev.deltalog.runtime.internal.txn.ReadSnapshot;
import java.io.IOException;
import java.io.OutputStream;

/** A prepared commit, stamped for one version: with its times, its row ids and its row commit versions. */
record CommitAttempt(long version, CommitActions actions, Protocol protocol, Metadata metadata) {

    static CommitAttempt after(RebaseState rebase, PreparedCommit prepared) {
        ReadSnapshot snapshot = prepared.transaction().snapshot();
        long version = rebase.version() + 1;
        CommitActions actions = prepared.actions().copy();
        Protocol protocol = rebase.protocol();
        actions.info = actions.info.withTimestamp(snapshot.now());
        HookedAttempt attempt = new HookedAttempt(
                rebase, prepared.transaction(), actions, new TableDefinition(protocol, prepared.metadata()));
        Feature.allHooks().forEach(hooks -> hooks.stamp(attempt));
        if (prepared.transaction().inheritsFiles()) {
            // VACUUM counts from this time, and the plan may be much older than the commit.
            long removedAt = actions.info.getTimestamp().orElseThrow();
            actions.removes.replaceAll(remove -> remove.withDeletionTimestamp(removedAt));
        }
        return new CommitAttempt(
                version, actions, protocol, actions.metadata != null ? actions.metadata : prepared.metadata());
    }

    void writeTo(OutputStream out) throws IOException {
        FileActionList.writeLines(actions.stream(), out);
    }
}

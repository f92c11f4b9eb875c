package dev.deltalog.runtime.internal.txn;

import dev.deltalog.model.Metadata;
import dev.deltalog.model.Protocol;
import dev.deltalog.runtime.IsolationLevel;

/**
 * A valid commit, short of what depends on the version that it gets.
 *
 * @param protocol the table's, after the commit
 * @param metadata the table's, after the commit
 */
public record PreparedCommit(
        PendingTransaction draft,
        CommitActions actions,
        Protocol protocol,
        Metadata metadata,
        IsolationLevel isolationLevel) {
    public String txnId() {
        return actions.info.getTxnId().orElseThrow();
    }

    public boolean isBlindAppend() {
        return actions.info.isBlindAppend();
    }
}

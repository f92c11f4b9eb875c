package dev.deltalog.runtime.internal.commit;

import dev.deltalog.model.Metadata;
import dev.deltalog.model.Protocol;
import dev.deltalog.runtime.IsolationLevel;

/**
 * A valid commit, short of what depends on the version that it gets.
 *
 * @param protocol the table's, after the commit
 * @param metadata the table's, after the commit
 */
record Plan(Draft draft, Actions actions, Protocol protocol, Metadata metadata, IsolationLevel isolationLevel) {
    String txnId() {
        return actions.info.getTxnId().orElseThrow();
    }

    boolean isBlindAppend() {
        return actions.info.isBlindAppend();
    }
}

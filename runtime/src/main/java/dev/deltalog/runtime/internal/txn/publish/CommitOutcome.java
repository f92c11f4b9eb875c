package dev.deltalog.runtime.internal.txn.publish;

import dev.deltalog.runtime.IsolationLevel;

/** How a commit went. */
public record CommitOutcome(long version, IsolationLevel isolationLevel, int attempts) {}

package dev.deltalog.runtime;

import dev.deltalog.runtime.internal.txn.ReadSnapshot;
import dev.deltalog.runtime.internal.txn.publish.CommitOutcome;

/** A commit that is in the log. */
public final class CommitResult {
    private final ReadSnapshot base;
    private final CommitOutcome committed;

    CommitResult(ReadSnapshot base, CommitOutcome committed) {
        this.base = base;
        this.committed = committed;
    }

    /** The version written or, if the work was already applied, the snapshot's. */
    public long getVersion() {
        return committed.version();
    }

    /** The level at which conflicts were judged. */
    public IsolationLevel getIsolationLevel() {
        return committed.isolationLevel();
    }

    /** How many versions the commit raced for. Zero if the work was already applied. */
    public int getAttempts() {
        return committed.attempts();
    }

    /** Whether nothing was written, because the table has the version given to {@link Transaction#idempotent}. */
    public boolean isAlreadyApplied() {
        return committed.attempts() == 0;
    }

    /** Reads the table at {@link #getVersion()}. */
    public Snapshot snapshot() {
        return new Snapshot(base.stateAt(committed.version()));
    }

    @Override
    public String toString() {
        return (isAlreadyApplied() ? "already applied at version " : "committed version ") + getVersion();
    }
}

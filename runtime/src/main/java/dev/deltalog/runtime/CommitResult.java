package dev.deltalog.runtime;

import dev.deltalog.runtime.internal.snapshot.SnapshotReports;
import dev.deltalog.runtime.internal.txn.ReadSnapshot;
import dev.deltalog.runtime.internal.txn.publish.CommitOutcome;
import java.util.List;
import java.util.Optional;

/** A commit that is in the log. */
public final class CommitResult {
    private final ReadSnapshot snapshot;
    private final CommitOutcome outcome;

    CommitResult(ReadSnapshot snapshot, CommitOutcome outcome) {
        this.snapshot = snapshot;
        this.outcome = outcome;
    }

    /** The version written or, if the work was already applied, the snapshot's. */
    public long getVersion() {
        return outcome.version();
    }

    /** The level at which conflicts were judged. */
    public IsolationLevel getIsolationLevel() {
        return outcome.isolationLevel();
    }

    /** How many versions the commit raced for. Zero if the work was already applied. */
    public int getAttempts() {
        return outcome.attempts();
    }

    /** Whether nothing was written, because the table has the version given to {@link Transaction#idempotent}. */
    public boolean isAlreadyApplied() {
        return outcome.attempts() == 0;
    }

    /**
     * What the commit did that is legal but probably a mistake. Each ends with the name of a rule in the manual, and is
     * logged as well.
     */
    public List<String> getWarnings() {
        return outcome.warnings();
    }

    /** The checkpoint that followed the commit. It is empty if none was due, or if it failed. */
    public Optional<CheckpointResult> getCheckpoint() {
        return outcome.checkpoint().written().map(CheckpointResult::new);
    }

    /**
     * Why the checkpoint that was due failed, if it did. The commit stands, but a log without checkpoints grows slower to
     * open and is never cleaned up. {@link Snapshot#checkpoint} tries again.
     */
    public Optional<Throwable> getCheckpointFailure() {
        return outcome.checkpoint().failure();
    }

    /**
     * Why the table's symlink manifests could not be brought up to date, if it has them. The commit stands, but their readers see
     * old rows until the next commit or a repair mends them.
     */
    public Optional<Throwable> getManifestFailure() {
        return outcome.manifestFailure();
    }

    /** The log history that the clean-up after the checkpoint deleted. It is empty if nothing was deleted. */
    public Optional<CleanupResult> getLogCleanup() {
        return outcome.checkpoint().cleanup().map(CleanupResult::new);
    }

    /** Reads the table at {@link #getVersion()}. */
    public Snapshot snapshot() {
        return new Snapshot(SnapshotReports.loading(snapshot.table(), () -> snapshot.stateAt(outcome.version())));
    }

    @Override
    public String toString() {
        return (isAlreadyApplied() ? "already applied at version " : "committed version ")
                + getVersion()
                + getLogCleanup().map(cleanup -> ", and " + cleanup).orElse("")
                + getManifestFailure()
                        .map(failure -> ", but its symlink manifests failed: " + failure)
                        .orElse("")
                + getCheckpointFailure()
                        .map(failure -> ", but its checkpoint failed: " + failure)
                        .orElse("");
    }
}

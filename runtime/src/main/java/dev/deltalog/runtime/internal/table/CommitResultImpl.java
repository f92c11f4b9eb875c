package dev.deltalog.runtime.internal.table;

import dev.deltalog.runtime.CheckpointResult;
import dev.deltalog.runtime.CleanupResult;
import dev.deltalog.runtime.CommitResult;
import dev.deltalog.runtime.IsolationLevel;
import dev.deltalog.runtime.Snapshot;
import dev.deltalog.runtime.internal.checkpoint.WrittenCheckpoint;
import dev.deltalog.runtime.internal.snapshot.SnapshotReports;
import dev.deltalog.runtime.internal.txn.ReadSnapshot;
import dev.deltalog.runtime.internal.txn.publish.CommitOutcome;
import java.util.List;
import java.util.Optional;

/** The outcome of a commit, and the snapshot that it was made on. */
public final class CommitResultImpl extends CommitResult {
    private final ReadSnapshot snapshot;

    private final CommitOutcome outcome;

    public CommitResultImpl(ReadSnapshot snapshot, CommitOutcome outcome) {
        this.snapshot = snapshot;
        this.outcome = outcome;
    }

    @Override
    public long getVersion() {
        return outcome.version();
    }

    @Override
    public IsolationLevel getIsolationLevel() {
        return outcome.isolationLevel();
    }

    @Override
    public int getAttempts() {
        return outcome.attempts();
    }

    @Override
    public boolean isAlreadyApplied() {
        return outcome.attempts() == 0;
    }

    @Override
    public List<String> getWarnings() {
        return outcome.warnings();
    }

    @Override
    public Optional<CheckpointResult> getCheckpoint() {
        return outcome.checkpoint().written().map(WrittenCheckpoint::result);
    }

    @Override
    public Optional<Throwable> getCheckpointFailure() {
        return outcome.checkpoint().failure();
    }

    @Override
    public Optional<Throwable> getManifestFailure() {
        return outcome.manifestFailure();
    }

    @Override
    public Optional<CleanupResult> getLogCleanup() {
        return outcome.checkpoint().cleanup();
    }

    @Override
    public Snapshot snapshot() {
        return new SnapshotImpl(SnapshotReports.loading(snapshot.table(), () -> snapshot.stateAt(outcome.version())));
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

package dev.deltalog.runtime;

import java.util.List;
import java.util.Optional;

/** A commit that is in the log. */
public abstract class CommitResult {
    /** Only the library implements this class. */
    protected CommitResult() {}

    /** The version written or, if the work was already applied, the snapshot's. */
    public abstract long getVersion();

    /** The level at which conflicts were judged. */
    public abstract IsolationLevel getIsolationLevel();

    /** How many versions the commit raced for. Zero if the work was already applied. */
    public abstract int getAttempts();

    /** Whether nothing was written, because the table has the version given to {@link Transaction#idempotent}. */
    public abstract boolean isAlreadyApplied();

    /**
     * What the commit did that is legal but probably a mistake. Each ends with the name of a rule in the manual, and is
     * logged as well.
     */
    public abstract List<String> getWarnings();

    /** The checkpoint that followed the commit. It is empty if none was due, or if it failed. */
    public abstract Optional<CheckpointResult> getCheckpoint();

    /**
     * Why the checkpoint that was due failed, if it did. The commit stands, but a log without checkpoints grows slower to
     * open and is never cleaned up. {@link Snapshot#checkpoint} tries again.
     */
    public abstract Optional<Throwable> getCheckpointFailure();

    /**
     * Why the table's symlink manifests could not be brought up to date, if it has them. The commit stands, but their readers see
     * old rows until the next commit or a repair mends them.
     */
    public abstract Optional<Throwable> getManifestFailure();

    /** The log history that the clean-up after the checkpoint deleted. It is empty if nothing was deleted. */
    public abstract Optional<CleanupResult> getLogCleanup();

    /** Reads the table at {@link #getVersion()}. */
    public abstract Snapshot snapshot();
}

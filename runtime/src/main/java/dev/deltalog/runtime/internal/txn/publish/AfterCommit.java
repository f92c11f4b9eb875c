package dev.deltalog.runtime.internal.txn.publish;

import dev.deltalog.model.Metadata;
import dev.deltalog.runtime.CleanupResult;
import dev.deltalog.runtime.internal.checkpoint.WrittenCheckpoint;
import dev.deltalog.runtime.internal.log.LogListing;
import dev.deltalog.runtime.internal.log.TableContext;
import dev.deltalog.runtime.internal.snapshot.KnownCommit;
import dev.deltalog.runtime.internal.snapshot.TableState;
import dev.deltalog.runtime.internal.text.Log;
import dev.deltalog.runtime.internal.txn.PendingTransaction;
import dev.deltalog.runtime.internal.txn.PreparedCommit;
import dev.deltalog.runtime.internal.txn.Purpose;
import dev.deltalog.runtime.internal.txn.ReadSnapshot;
import dev.deltalog.runtime.internal.txn.manifest.SymlinkManifests;
import dev.deltalog.runtime.internal.upkeep.Backfill;
import dev.deltalog.runtime.internal.upkeep.Checkpointer;
import dev.deltalog.runtime.internal.upkeep.CleanupPlan;
import dev.deltalog.runtime.internal.upkeep.CleanupPlanner;
import java.util.Optional;

/** The work that follows a commit. The commit stands whatever happens here, so failures are logged and never thrown. */
final class AfterCommit {
    private final PendingTransaction transaction;
    private final ReadSnapshot snapshot;
    private final CommitAttempt won;
    private Optional<WrittenCheckpoint> checkpoint = Optional.empty();
    private Optional<CleanupResult> cleanup = Optional.empty();

    private AfterCommit(PendingTransaction transaction, CommitAttempt won) {
        this.transaction = transaction;
        this.snapshot = transaction.snapshot();
        this.won = won;
    }

    /** What became of the work. */
    record Result(AutomaticCheckpoint checkpoint, Optional<Throwable> manifestFailure) {}

    static Result run(PreparedCommit prepared, CommitAttempt won) {
        return new AfterCommit(prepared.transaction(), won).run();
    }

    /** A job that is run again may have been killed between its commit and the manifests. */
    static Result ofAppliedWork(ReadSnapshot snapshot) {
        return new Result(
                AutomaticCheckpoint.NOT_DUE,
                writeManifests(snapshot, snapshot.version(), snapshot.state().metadata()));
    }

    private Result run() {
        quietly("keep the actions of", () -> snapshot.learn(won.version(), known()));
        quietly("publish", () -> Backfill.ifCatalogManaged(snapshot.table(), won.protocol(), won.version()));
        Optional<Throwable> manifestFailure = writeManifests(snapshot, won.version(), won.metadata());
        return new Result(checkpointOrChecksum(), manifestFailure);
    }

    private static Optional<Throwable> writeManifests(ReadSnapshot snapshot, long version, Metadata metadata) {
        return SymlinkManifests.areOn(metadata)
                ? quietly(
                        snapshot.table(),
                        version,
                        "write the symlink manifests of",
                        () -> SymlinkManifests.follow(snapshot.stateAt(version)))
                : Optional.empty();
    }

    private AutomaticCheckpoint checkpointOrChecksum() {
        if (transaction.mayCheckpoint()
                && (transaction.purpose().demandsCheckpoint() || Checkpointer.isDue(won.version(), won.metadata()))) {
            Optional<Throwable> failure = quietly("write the checkpoint of", this::checkpointAndCleanUp);
            return new AutomaticCheckpoint(checkpoint, failure, cleanup);
        }
        quietly("write the checksum of", () -> new NextChecksum(transaction, won).write());
        return AutomaticCheckpoint.NOT_DUE;
    }

    private KnownCommit known() {
        return won.actions().countFiles() > KnownCommit.MAX_KEPT_LINES
                ? KnownCommit.read(won.actions().withoutFiles())
                : KnownCommit.written(won.actions().stream());
    }

    private void checkpointAndCleanUp() {
        LogListing listing = LogListing.from(snapshot.table(), Math.max(0, snapshot.version()));
        TableState state = snapshot.stateAt(won.version(), listing).withoutIdentityCheck();
        checkpoint = Optional.of(Checkpointer.checkpoint(state, listing, FilesAfterCommit.of(transaction, won)));
        if (!(transaction.purpose() instanceof Purpose.VacuumMilestone)) {
            quietly("clean up after", () -> cleanUp(CleanupPlanner.planIfExpired(state)));
        }
    }

    private void cleanUp(CleanupPlan plan) {
        Optional<Throwable> failure = quietly("clean up after", plan::apply);
        cleanup = plan.files().isEmpty() ? Optional.empty() : Optional.of(plan.result(failure));
    }

    /** Returns the work's failure, if it had one. */
    private Optional<Throwable> quietly(String deed, Runnable work) {
        return quietly(snapshot.table(), won.version(), deed, work);
    }

    private static Optional<Throwable> quietly(TableContext table, long version, String deed, Runnable work) {
        try {
            work.run();
            return Optional.empty();
        } catch (RuntimeException | LinkageError | OutOfMemoryError e) {
            // The two errors too: a missing codec or a huge checkpoint must not make a caller commit twice.
            Log.of(AfterCommit.class)
                    .warn("Could not {} version {} of {}, which is committed", deed, version, table.root(), e);
            return Optional.of(e);
        }
    }
}

package dev.deltalog.runtime.internal.txn.publish;

import dev.deltalog.model.DeltaLogException;
import dev.deltalog.runtime.CommitOutcomeUnknownException;
import dev.deltalog.runtime.CorruptLogException;
import dev.deltalog.runtime.InvalidCommitException;
import dev.deltalog.runtime.IsolationLevel;
import dev.deltalog.runtime.RetriesExhaustedException;
import dev.deltalog.runtime.internal.io.Backoff;
import dev.deltalog.runtime.internal.io.IoFailures;
import dev.deltalog.runtime.internal.report.Count;
import dev.deltalog.runtime.internal.report.Meter;
import dev.deltalog.runtime.internal.text.Log;
import dev.deltalog.runtime.internal.txn.PendingTransaction;
import dev.deltalog.runtime.internal.txn.PreparedCommit;
import dev.deltalog.runtime.internal.txn.ReadSnapshot;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Races for a version until the prepared commit has one, conflicts, or runs out of attempts. */
public final class Committer {
    private static final int PUTS_PER_VERSION = 3;
    private static final Backoff BACKOFF = new Backoff(2, 250);

    private final PreparedCommit prepared;
    private final ReadSnapshot snapshot;
    private final CommitDestination destination;
    private final RebaseState rebase;

    private Committer(PreparedCommit prepared) {
        this.prepared = prepared;
        this.snapshot = prepared.transaction().snapshot();
        this.destination = CommitDestination.of(snapshot);
        this.rebase = new RebaseState(prepared);
    }

    public static CommitOutcome commit(PendingTransaction transaction, String operation) {
        return CommitReports.measure(transaction.snapshot(), operation, () -> unlessApplied(transaction, operation));
    }

    private static CommitOutcome unlessApplied(PendingTransaction transaction, String operation) {
        if (transaction.isAlreadyApplied()) {
            AfterCommit.Result after = AfterCommit.ofAppliedWork(transaction.snapshot());
            return new CommitOutcome(
                    transaction.snapshot().version(),
                    IsolationLevel.SERIALIZABLE,
                    0,
                    List.of(),
                    after.checkpoint(),
                    after.manifestFailure());
        }
        PreparedCommit prepared = transaction.prepare(operation);
        transaction.deletions().writeVectors();
        return new Committer(prepared).run();
    }

    /** Goes as far as the first attempt, and returns its warnings. */
    public static List<String> dryRun(PendingTransaction transaction, String operation) {
        if (transaction.isAlreadyApplied()) {
            return List.of();
        }
        Committer committer = new Committer(transaction.prepare(operation));
        committer.catchUp(committer.destination.latestVersion(), false);
        committer.nextAttempt();
        return committer.rebase.warnings();
    }

    private CommitAttempt nextAttempt() {
        if (rebase.version() == Long.MAX_VALUE) {
            throw new InvalidCommitException("Cannot commit to "
                    + snapshot.table().root() + ": it has reached version " + Long.MAX_VALUE + ", which is the limit");
        }
        return CommitAttempt.after(rebase, prepared);
    }

    private CommitOutcome run() {
        Meter meter = snapshot.table().reporter().meter();
        meter.add(Count.FILES_ADDED, prepared.actions().adds.size());
        meter.add(Count.FILES_REMOVED, prepared.actions().removes.size());
        catchUp(destination.latestVersion(), false);
        for (int attempts = 1; ; attempts++) {
            CommitAttempt attempt = nextAttempt();
            meter.add(Count.ATTEMPTS, 1);
            WinningCommit winner = race(attempt);
            if (winner == null) {
                Registration.ifNewManagedTable(prepared, attempt);
                rebase.warnings()
                        .forEach(warning -> Log.of(Committer.class)
                                .warn(
                                        "Version {} of {}: {}",
                                        attempt.version(),
                                        snapshot.table().root(),
                                        warning));
                AfterCommit.Result after = AfterCommit.run(prepared, attempt);
                return new CommitOutcome(
                        attempt.version(),
                        prepared.isolationLevel(),
                        attempts,
                        rebase.warnings(),
                        after.checkpoint(),
                        after.manifestFailure());
            }
            rebase.pass(winner);
            if (attempts >= prepared.transaction().maxAttempts()) {
                throw new RetriesExhaustedException(
                        "Cannot commit to " + snapshot.table().root() + ": other writers won all " + attempts
                                + " attempts, up to " + winner + ". Nothing was committed",
                        winner.version());
            }
            backOff(attempts);
            catchUp(winner.version(), true);
        }
    }

    /** Checks each commit up to a version known to exist. Going further by reads spares a retry the listing. */
    private void catchUp(long knownVersion, boolean further) {
        while (rebase.version() < (further ? Long.MAX_VALUE : knownVersion)) {
            WinningCommit winner = destination.read(rebase.version() + 1);
            if (winner != null) {
                rebase.pass(winner);
            } else if (rebase.version() < knownVersion) {
                throw new CorruptLogException(
                        "Cannot commit to " + snapshot.table().root() + ": version "
                                + (rebase.version() + 1) + " is missing although version " + knownVersion
                                + " exists, so readers"
                                + " would never see the commit. If log clean-up has passed the snapshot, take a new one");
            } else {
                return;
            }
        }
    }

    /** The commit that took the attempt's version, or null if that is ours. */
    private @Nullable WinningCommit race(CommitAttempt attempt) {
        Exception failure = null;
        for (int puts = 1; ; puts++) {
            try {
                if (destination.put(attempt)) {
                    return null;
                }
            } catch (DeltaLogException refusal) {
                // An earlier request may stand, even one that was told that the version is taken.
                if (puts == 1 || (failure != null && destination.isFinal(failure))) {
                    throw refusal;
                }
                throw unknown(attempt, failure != null ? failure : refusal);
            } catch (IOException | RuntimeException e) {
                failure = failure == null || destination.isFinal(failure) ? e : failure;
            }
            // Even a plain "taken" is read back: a request that the client sent twice collides with itself.
            WinningCommit holder = readBack(attempt, failure);
            if (holder != null) {
                return holder.hasTxnId(prepared.txnId()) ? null : holder;
            }
            // The same bytes go to the same version, so a first request that lands late does no harm.
            if (puts == PUTS_PER_VERSION) {
                throw gaveUp(attempt, failure);
            }
        }
    }

    private @Nullable WinningCommit readBack(CommitAttempt attempt, @Nullable Exception putFailure) {
        for (int reads = 1; ; reads++) {
            try {
                return destination.read(attempt.version());
            } catch (RuntimeException e) {
                // A damaged commit is not ours. Any other failure, such as a catalog's refusal to answer, may hide
                // ours.
                if (e instanceof CorruptLogException && putFailure == null) {
                    throw e;
                }
                if (reads == PUTS_PER_VERSION) {
                    CommitOutcomeUnknownException unknown = unknown(attempt, putFailure != null ? putFailure : e);
                    unknown.addSuppressed(e);
                    throw unknown;
                }
            }
        }
    }

    private DeltaLogException gaveUp(CommitAttempt attempt, @Nullable Exception failure) {
        if (failure == null) {
            return unknown(attempt, new IOException("the version is taken, yet no commit can be found for it"));
        }
        return destination.isFinal(failure)
                ? IoFailures.cannot(
                        "write version " + attempt.version() + " of "
                                + snapshot.table().root() + ". Nothing was committed",
                        failure instanceof IOException io ? io : new IOException(failure))
                : unknown(attempt, failure);
    }

    private CommitOutcomeUnknownException unknown(CommitAttempt attempt, Exception cause) {
        return new CommitOutcomeUnknownException(
                snapshot.table().root().toString(), attempt.version(), prepared.txnId(), cause);
    }

    private void backOff(int attempts) {
        try {
            BACKOFF.pause(attempts);
        } catch (InterruptedIOException e) {
            throw IoFailures.cannot("commit to " + snapshot.table().root() + ". Nothing was committed", e);
        }
    }
}

package dev.deltalog.runtime.internal.txn.publish;

import dev.deltalog.model.DeltaLogException;
import dev.deltalog.runtime.CommitOutcomeUnknownException;
import dev.deltalog.runtime.CorruptLogException;
import dev.deltalog.runtime.InvalidCommitException;
import dev.deltalog.runtime.IsolationLevel;
import dev.deltalog.runtime.RetriesExhaustedException;
import dev.deltalog.runtime.StorageException;
import dev.deltalog.runtime.internal.io.IoFailures;
import dev.deltalog.runtime.internal.txn.CommitPreparer;
import dev.deltalog.runtime.internal.txn.PendingTransaction;
import dev.deltalog.runtime.internal.txn.PreparedCommit;
import dev.deltalog.runtime.internal.txn.ReadSnapshot;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.util.concurrent.ThreadLocalRandom;
import org.jspecify.annotations.Nullable;

/** Races for a version until the plan has one, conflicts, or runs out of attempts. */
public final class Committer {
    private static final int PUTS_PER_VERSION = 3;
    private static final long MAX_BACK_OFF_MILLIS = 250;

    private final PreparedCommit plan;
    private final ReadSnapshot base;
    private final CommitDestination destination;
    private final RebaseState head;

    private Committer(PreparedCommit plan) {
        this.plan = plan;
        this.base = plan.draft().base;
        this.destination = CommitDestination.of(base);
        this.head = new RebaseState(plan);
    }

    public static CommitOutcome commit(PendingTransaction draft, String operation) {
        if (draft.isAlreadyApplied()) {
            return new CommitOutcome(draft.base.version(), IsolationLevel.SERIALIZABLE, 0);
        }
        return new Committer(CommitPreparer.plan(draft, operation)).run();
    }

    private CommitOutcome run() {
        catchUp(destination.latestVersion(), false);
        for (int attempts = 1; ; attempts++) {
            if (head.version() == Long.MAX_VALUE) {
                throw new InvalidCommitException("Cannot commit to "
                        + base.table().root() + ": it has reached version " + Long.MAX_VALUE + ", which is the limit");
            }
            CommitAttempt attempt = CommitAttempt.after(head, plan);
            WinningCommit rival = race(attempt);
            if (rival == null) {
                AfterCommit.run(plan, attempt);
                return new CommitOutcome(attempt.version(), plan.isolationLevel(), attempts);
            }
            head.pass(rival);
            if (attempts >= plan.draft().maxAttempts) {
                throw new RetriesExhaustedException(
                        "Cannot commit to " + base.table().root() + ": other writers won all " + attempts
                                + " attempts, up to " + rival + ". Nothing was committed",
                        rival.version());
            }
            backOff(attempts);
            catchUp(rival.version(), true);
        }
    }

    /** Checks each commit up to a version known to exist. Going further by reads spares a retry the listing. */
    private void catchUp(long knownVersion, boolean further) {
        while (head.version() < (further ? Long.MAX_VALUE : knownVersion)) {
            WinningCommit winner = destination.read(head.version() + 1);
            if (winner != null) {
                head.pass(winner);
            } else if (head.version() < knownVersion) {
                throw new CorruptLogException("Cannot commit to " + base.table().root() + ": version "
                        + (head.version() + 1) + " is missing although version " + knownVersion + " exists, so readers"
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
                throw failure == null || destination.isFinal(failure) ? refusal : unknown(attempt, failure);
            } catch (IOException | RuntimeException e) {
                failure = failure == null || destination.isFinal(failure) ? e : failure;
            }
            // Even a plain "taken" is read back: a request that the client sent twice collides with itself.
            WinningCommit holder = readBack(attempt, failure);
            if (holder != null) {
                return holder.hasTxnId(plan.txnId()) ? null : holder;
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
                boolean unreachable = e instanceof StorageException || !(e instanceof DeltaLogException);
                if (!unreachable && putFailure == null) {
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
                                + base.table().root() + ". Nothing was committed",
                        failure instanceof IOException io ? io : new IOException(failure))
                : unknown(attempt, failure);
    }

    private CommitOutcomeUnknownException unknown(CommitAttempt attempt, Exception cause) {
        return new CommitOutcomeUnknownException(
                base.table().root().toString(), attempt.version(), plan.txnId(), cause);
    }

    /** A random wait of up to 2 ms, then 4, and so on. */
    private void backOff(int attempts) {
        long ceiling = Math.min(MAX_BACK_OFF_MILLIS, 1L << Math.min(attempts, 20));
        try {
            Thread.sleep(ThreadLocalRandom.current().nextLong(ceiling + 1));
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw IoFailures.cannot(
                    "commit to " + base.table().root() + ". Nothing was committed",
                    new InterruptedIOException("interrupted while waiting to retry"));
        }
    }
}

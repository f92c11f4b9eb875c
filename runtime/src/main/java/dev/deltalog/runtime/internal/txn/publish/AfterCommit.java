package dev.deltalog.runtime.internal.txn.publish;

import dev.deltalog.runtime.internal.protocol.ProtocolSupport;
import dev.deltalog.runtime.internal.protocol.TableProperty;
import dev.deltalog.runtime.internal.snapshot.TableState;
import dev.deltalog.runtime.internal.txn.PreparedCommit;
import dev.deltalog.runtime.internal.txn.ReadSnapshot;
import dev.deltalog.runtime.internal.upkeep.Backfill;
import dev.deltalog.runtime.internal.upkeep.Checkpointer;
import dev.deltalog.runtime.internal.upkeep.CleanupPlanner;
import org.slf4j.LoggerFactory;

/** The work that follows a commit. The commit stands whatever happens here, so failures are only logged. */
final class AfterCommit {
    private AfterCommit() {}

    static void run(PreparedCommit plan, CommitAttempt won) {
        ReadSnapshot base = plan.draft().base;
        if (ProtocolSupport.isCatalogManaged(won.protocol())) {
            quietly("publish", base, won, () -> Backfill.upTo(base.table(), won.version()));
        }
        quietly("write the checksum of", base, won, () -> NextChecksum.write(plan, won));
        if (plan.draft().upkeep) {
            quietly("checkpoint or clean up after", base, won, () -> checkpointIfDue(base, won));
        }
    }

    private static void checkpointIfDue(ReadSnapshot base, CommitAttempt won) {
        long interval = TableProperty.CHECKPOINT_INTERVAL.number(won.metadata()).orElseThrow();
        if (won.version() > 0 && won.version() % interval == 0) {
            TableState state = base.stateAt(won.version());
            Checkpointer.checkpoint(state);
            CleanupPlanner.plan(state).apply();
        }
    }

    private static void quietly(String deed, ReadSnapshot base, CommitAttempt won, Runnable work) {
        try {
            work.run();
        } catch (RuntimeException | LinkageError | OutOfMemoryError e) {
            // The two errors too: a missing codec or a huge checkpoint must not make a caller commit twice.
            LoggerFactory.getLogger(AfterCommit.class)
                    .warn(
                            "Could not {} version {} of {}, which is committed",
                            deed,
                            won.version(),
                            base.table().root(),
                            e);
        }
    }
}

package dev.deltalog.runtime.internal.txn.publish;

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
        quietly("publish", base, won, () -> Backfill.ifCatalogManaged(base.table(), won.protocol(), won.version()));
        quietly("write the checksum or the checkpoint of", base, won, () -> {
            if (plan.draft().upkeep && Checkpointer.isDue(won.version(), won.metadata())) {
                TableState state = base.stateAt(won.version());
                Checkpointer.checkpoint(state);
                quietly(
                        "clean up after",
                        base,
                        won,
                        () -> CleanupPlanner.plan(state).apply());
            } else {
                new NextChecksum(plan.draft(), won).write();
            }
        });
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

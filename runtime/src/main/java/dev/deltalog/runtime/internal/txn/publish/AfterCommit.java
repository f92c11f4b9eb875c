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

    static void run(PreparedCommit prepared, CommitAttempt won) {
        ReadSnapshot snapshot = prepared.transaction().snapshot;
        quietly(
                "publish",
                snapshot,
                won,
                () -> Backfill.ifCatalogManaged(snapshot.table(), won.protocol(), won.version()));
        quietly("write the checksum or the checkpoint of", snapshot, won, () -> {
            if (prepared.transaction().upkeep && Checkpointer.isDue(won.version(), won.metadata())) {
                TableState state = snapshot.stateAt(won.version());
                Checkpointer.checkpoint(state);
                quietly(
                        "clean up after",
                        snapshot,
                        won,
                        () -> CleanupPlanner.plan(state).apply());
            } else {
                new NextChecksum(prepared.transaction(), won).write();
            }
        });
    }

    private static void quietly(String deed, ReadSnapshot snapshot, CommitAttempt won, Runnable work) {
        try {
            work.run();
        } catch (RuntimeException | LinkageError | OutOfMemoryError e) {
            // The two errors too: a missing codec or a huge checkpoint must not make a caller commit twice.
            LoggerFactory.getLogger(AfterCommit.class)
                    .warn(
                            "Could not {} version {} of {}, which is committed",
                            deed,
                            won.version(),
                            snapshot.table().root(),
                            e);
        }
    }
}

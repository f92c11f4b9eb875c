package dev.deltalog.runtime.internal.jobs.maintenance;

import dev.deltalog.runtime.DeltaLog;
import dev.deltalog.runtime.MetadataChangedException;
import dev.deltalog.runtime.Snapshot;
import dev.deltalog.runtime.Transaction;
import dev.deltalog.runtime.internal.protocol.ProtocolSupport;
import dev.deltalog.runtime.internal.snapshot.TableState;
import dev.deltalog.runtime.internal.table.SnapshotImpl;
import dev.deltalog.runtime.internal.table.TransactionImpl;
import dev.deltalog.runtime.internal.txn.Purpose;
import dev.deltalog.runtime.maintenance.VacuumOptions;
import java.time.Duration;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;

/** The two commits around a vacuum's deletes. The first also fails any restore that was planned before it. */
final class VacuumCommits {
    private static final Set<String> SCHEMES = Set.of("file", "hdfs", "abfs", "abfss", "gs");
    private static final int ATTEMPTS = 5;

    private final DeltaLog log;
    private final VacuumOptions options;
    private final TableState state;
    private final boolean wanted;

    VacuumCommits(DeltaLog log, VacuumOptions options, TableState state) {
        this.log = log;
        this.options = options;
        this.state = state;
        this.wanted = options.getCommits()
                .orElseGet(() -> SCHEMES.contains(log.getTableRoot().toUri().getScheme())
                        || ProtocolSupport.isCatalogManaged(state.protocol()));
    }

    void start(Garbage garbage) {
        commit("VACUUM START", transaction -> {
            transaction
                    .parameter("retentionCheckEnabled", Boolean.toString(!options.isForced()))
                    .parameter("defaultRetentionMillis", millis(RetentionWindow.retentionOf(state)))
                    .metric(
                            "numFilesToDelete",
                            garbage.summary().getCount()
                                    + garbage.emptyDirectories().size())
                    .metric("sizeOfDataToDelete", garbage.summary().getSizeInBytes());
            options.getRetention().ifPresent(given -> transaction.parameter("specifiedRetentionMillis", millis(given)));
        });
    }

    void end(boolean completed, long deleted, long directoriesSeen) {
        commit(
                "VACUUM END",
                transaction -> transaction
                        .parameter("status", completed ? "COMPLETED" : "FAILED")
                        .metric("numDeletedFiles", deleted)
                        .metric("numVacuumedDirectories", directoriesSeen + 1));
    }

    private void commit(String operation, Consumer<Transaction> describe) {
        for (int attempt = 1; wanted; attempt++) {
            Snapshot snapshot = log.snapshot();
            GarbageDeletion.checkSameTable(state, SnapshotImpl.stateOf(snapshot));
            Transaction transaction = snapshot.newTransaction();
            describe.accept(transaction);
            TransactionImpl.pendingOf(transaction).setPurpose(new Purpose.VacuumMilestone());
            try {
                transaction.commit(operation);
                return;
            } catch (MetadataChangedException e) {
                // This commit does not depend on the metadata, and the deletion looks at the change for itself.
                if (attempt == ATTEMPTS) {
                    throw e;
                }
            }
        }
    }

    private static String millis(Duration duration) {
        return Long.toString(TimeUnit.MILLISECONDS.convert(duration));
    }
}

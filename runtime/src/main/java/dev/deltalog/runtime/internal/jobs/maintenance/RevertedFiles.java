package dev.deltalog.runtime.internal.jobs.maintenance;

import dev.deltalog.model.AddFile;
import dev.deltalog.runtime.internal.checkpoint.AddQuery;
import dev.deltalog.runtime.internal.io.concurrent.Cursors;
import dev.deltalog.runtime.internal.paths.Fingerprint;
import dev.deltalog.runtime.internal.paths.FingerprintTable;
import dev.deltalog.runtime.internal.snapshot.TableState;
import dev.deltalog.runtime.internal.txn.PendingTransaction;
import dev.deltalog.runtime.internal.txn.ReadSnapshot;
import java.util.Optional;
import java.util.function.Consumer;

/**
 * Gives a transaction the adds and removes that take a commit's paths back to the version before it. They come from the two
 * snapshots, since a remove may lack statistics or name a file that was not live.
 */
final class RevertedFiles {
    final FileTally restored = new FileTally();
    final FileTally removed = new FileTally();

    private final RevertedCommit commit;
    private final PendingTransaction transaction;
    private final ReadSnapshot snapshot;

    /** From a live logical file to the prints of what its add says, and of its partition. */
    private final FingerprintTable live = new FingerprintTable(2);

    private final FingerprintTable kept = new FingerprintTable();
    private final FingerprintTable addedPaths = new FingerprintTable();
    private long returning;
    private long rowsGained;
    private boolean lacksCount;

    RevertedFiles(RevertedCommit commit, TableState before, PendingTransaction transaction) {
        this.commit = commit;
        this.transaction = transaction;
        this.snapshot = transaction.snapshot();
        if (commit.touchesFiles()) {
            LastRowIds rowIds = new LastRowIds(before, snapshot, transaction.protocol());
            forEachTouched(snapshot.state(), file -> {
                live.add(keyOf(file), contentOf(file), RestoredFiles.partitionOf(file));
                rowIds.sawLive(file);
                count(file, -1);
            });
            forEachTouched(before, file -> bringBack(rowIds.applyTo(RestoredFiles.addedAgain(file))));
            removeTheRest();
        }
    }

    /** Whether a file or a vector comes back that a vacuum takes for garbage. */
    boolean needsGarbage() {
        return returning > 0;
    }

    private void bringBack(AddFile file) {
        count(file, 1);
        Optional<long[]> now = live.get(keyOf(file));
        if (now.isPresent()) {
            kept.add(keyOf(file));
        } else {
            returning++;
        }
        if (now.isEmpty() || now.get()[0] != contentOf(file) || now.get()[1] != RestoredFiles.partitionOf(file)) {
            transaction.accept(file.withDataChange(now.isEmpty() || now.get()[1] != RestoredFiles.partitionOf(file)));
            addedPaths.add(snapshot.pathPrint(file));
            restored.add(file.getPath(), file.getSize());
        }
    }

    private void removeTheRest() {
        // A commit that claimed to move rows, but lost or doubled some, is undone in sight of streams.
        boolean onlyMovesRows =
                !commit.changesData() && returning > 0 && kept.size() < live.size() && (lacksCount || rowsGained == 0);
        if (onlyMovesRows) {
            transaction.adds().replaceAll(file -> file.withDataChange(false));
        }
        forEachTouched(snapshot.state(), file -> {
            if (addedPaths.contains(snapshot.pathPrint(file))) {
                transaction.noteLive(file);
            }
            if (!kept.contains(keyOf(file))) {
                transaction.accept(file.remove(snapshot.now(), !onlyMovesRows));
                removed.add(file.getPath(), file.getSize());
            }
        });
    }

    private void count(AddFile file, int sign) {
        Optional<Long> rows = file.numLogicalRecords();
        lacksCount |= rows.isEmpty();
        rowsGained += sign * rows.orElse(0L);
    }

    private void forEachTouched(TableState state, Consumer<AddFile> action) {
        Cursors.forEach(state.adds(AddQuery.ALL), file -> {
            if (commit.touches(file)) {
                action.accept(file);
            }
        });
    }

    private Fingerprint keyOf(AddFile file) {
        return Fingerprint.of(snapshot.fileKey(file));
    }

    /** Row ids are left out, since they never go back. */
    private static long contentOf(AddFile file) {
        return Fingerprint.of(file.getSize() + " " + file.getStats() + file.getTags())
                .low();
    }
}

package dev.deltalog.runtime.internal.snapshot;

import dev.deltalog.runtime.TableNotFoundException;
import dev.deltalog.runtime.internal.io.StoredFile;
import dev.deltalog.runtime.internal.log.ListedCheckpoint;
import dev.deltalog.runtime.internal.log.LogSegment;
import dev.deltalog.runtime.internal.log.TableContext;
import org.jspecify.annotations.Nullable;

/**
 * Ties a snapshot to its table. A table that is dropped and recreated reuses the names of its log files, so an old
 * snapshot would otherwise read the files of the new table.
 */
record TableIdentity(TableContext table, String tableId, LogSegment segment) {
    /**
     * Fails if the log now belongs to another table. It takes one call to the store if the newest file is unchanged.
     */
    void check() {
        StoredFile newest = newestFile();
        if (newest != null
                && table.storage()
                        .stat(newest.path())
                        .filter(now -> now.isUnchangedSince(newest))
                        .isPresent()) {
            return;
        }
        // The file also differs if it was copied or cleaned up, so compare the table's id. Some old writers changed the
        // id in a later commit, so the snapshot's own version is checked too.
        TableState latest = TableState.latest(table);
        if (!hasSameId(latest)
                && (latest.version() <= segment.version() || !hasSameId(TableState.at(table, segment.version())))) {
            throw new TableNotFoundException("The table at " + table.root()
                    + " was dropped and recreated since version " + segment.version() + " was read: its id was "
                    + tableId + ", and is now " + latest.metadata().getId() + ". Take a new snapshot");
        }
    }

    private @Nullable StoredFile newestFile() {
        ListedCheckpoint checkpoint = segment.checkpoint();
        return segment.commit() != null || checkpoint == null ? segment.commit() : checkpoint.firstFile();
    }

    private boolean hasSameId(TableState state) {
        return state.metadata().getId().equals(tableId);
    }
}

package dev.deltalog.runtime.internal.snapshot;

import dev.deltalog.model.DeltaLogException;
import dev.deltalog.model.Metadata;
import dev.deltalog.runtime.TableNotFoundException;
import dev.deltalog.runtime.VersionNotFoundException;
import dev.deltalog.runtime.internal.io.StoredFile;
import dev.deltalog.runtime.internal.log.ListedCheckpoint;
import dev.deltalog.runtime.internal.log.LogListing;
import dev.deltalog.runtime.internal.log.LogSegment;
import dev.deltalog.runtime.internal.log.TableContext;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Decides whether a log still belongs to the table that was read. A table that is dropped and recreated reuses the names of its
 * log files. Each caller gives the exception in which it reports that.
 *
 * @param id the table's id at {@code version}
 * @param commit the file of that version as it was read, if known
 * @param checkpoint stands in for a commit that was cleaned up
 */
public record TableIdentity(
        TableContext table,
        String id,
        long version,
        @Nullable StoredFile commit,
        @Nullable ListedCheckpoint checkpoint) {
    static TableIdentity of(TableContext table, Metadata metadata, LogSegment segment) {
        return new TableIdentity(table, metadata.getId(), segment.version(), segment.commit(), segment.checkpoint());
    }

    /** Fails unless a state is a version of this table. */
    public void check(TableState found, Function<String, DeltaLogException> failure) {
        // Some writers change the id in a later commit, and then the version that was read still has the old one.
        if (!hasSameId(found) && !(found.version() > version && hadSameId(found.table()))) {
            throw failure.apply(message(
                    found.table(),
                    "its id was " + id + ", and is now " + found.metadata().getId()));
        }
    }

    /** The check before a read. It takes one call to the store if the newest file is unchanged. */
    void check() {
        StoredFile newestFile = commit != null || checkpoint == null ? commit : checkpoint.firstFile();
        // The file also differs if it was copied or cleaned up, so then the id decides.
        if (newestFile == null
                || table.storage()
                        .stat(newestFile.path())
                        .filter(now -> now.isUnchangedSince(newestFile))
                        .isEmpty()) {
            check(TableState.latest(table), message -> new TableNotFoundException(message + ". Take a new snapshot"));
        }
    }

    /** The check before a write, given the log from this version on. It also fails if the version was rolled back. */
    public void checkLeadsTo(LogListing listing, Function<String, DeltaLogException> failure) {
        StoredFile listed = listing.commits().get(version);
        if (listed != null && listed.equals(commit)) {
            return;
        }
        boolean rewritten = listed != null && commit != null && listed.size() != commit.size();
        if (rewritten || listing.latestVersion() < version) {
            throw failure.apply(lostVersion());
        }
        check(TableState.latest(table), failure);
    }

    /** The same, given the newest state. */
    public void checkLeadsTo(TableState newest, Function<String, DeltaLogException> failure) {
        check(newest, failure);
        if (newest.version() < version) {
            throw failure.apply(lostVersion());
        }
    }

    private boolean hasSameId(TableState state) {
        return state.metadata().getId().equals(id);
    }

    private boolean hadSameId(TableContext found) {
        try {
            return hasSameId(TableState.at(found, version));
        } catch (VersionNotFoundException e) {
            return false;
        }
    }

    private String lostVersion() {
        return message(table, "its log no longer has that commit");
    }

    private String message(TableContext found, String evidence) {
        return "The table at " + found.root() + " was dropped and recreated, or otherwise replaced, since version "
                + version + " was read: " + evidence;
    }
}

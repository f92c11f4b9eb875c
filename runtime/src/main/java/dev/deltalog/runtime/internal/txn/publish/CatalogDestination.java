package dev.deltalog.runtime.internal.txn.publish;

import dev.deltalog.runtime.CommitCatalog;
import dev.deltalog.runtime.CorruptLogException;
import dev.deltalog.runtime.files.FileNames;
import dev.deltalog.runtime.internal.io.StoredFile;
import dev.deltalog.runtime.internal.log.LogListing;
import dev.deltalog.runtime.internal.log.TableContext;
import dev.deltalog.runtime.internal.txn.ReadSnapshot;
import java.io.IOException;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.Path;
import org.jspecify.annotations.Nullable;

/** A commit is staged under a name of its own, and counts once the catalog ratifies it. */
public final class CatalogDestination implements CommitDestination {
    private final ReadSnapshot snapshot;
    private final TableContext table;
    private final CommitCatalog catalog;
    private @Nullable LogListing listing;
    private @Nullable FileStatus staged;
    private long stagedVersion = -1;

    public CatalogDestination(ReadSnapshot snapshot, CommitCatalog catalog) {
        this.snapshot = snapshot;
        this.table = snapshot.table();
        this.catalog = catalog;
    }

    @Override
    public long latestVersion() {
        listing = LogListing.from(table, snapshot.version());
        return snapshot.verify(listing);
    }

    @Override
    public @Nullable WinningCommit read(long version) {
        if (listing == null || listing.latestVersion() < version) {
            listing = LogListing.from(table, version);
        }
        if (listing.latestVersion() < version) {
            return null;
        }
        StoredFile file = listing.commits().get(version);
        WinningCommit winner = file == null ? null : WinningCommit.read(table, version, file.path());
        if (winner == null) {
            throw new CorruptLogException("The catalog ratified version " + version + " of " + table.root()
                    + ", but its file is missing. If log clean-up has passed the snapshot, take a new one");
        }
        return winner;
    }

    @Override
    public boolean put(CommitAttempt attempt) throws IOException {
        if (staged == null || stagedVersion != attempt.version()) {
            staged = stage(attempt);
            stagedVersion = attempt.version();
        }
        return catalog.ratify(table.root(), attempt.version(), staged);
    }

    /** A failure here is certain, as no catalog has heard of the file. */
    private FileStatus stage(CommitAttempt attempt) {
        Path path = FileNames.unbackfilledDeltaFile(table.logPath(), attempt.version());
        // The name is random, so only a repeat of this very request can have taken it.
        table.storage().putIfAbsent(path, attempt::writeTo);
        StoredFile file = table.storage().statWritten(path);
        return new FileStatus(file.size(), false, 1, 0, file.modificationTime(), path);
    }

    @Override
    public boolean isFinal(Exception failure) {
        return false;
    }
}

package dev.deltalog.runtime.internal.txn.publish;

import dev.deltalog.runtime.internal.protocol.ProtocolSupport;
import dev.deltalog.runtime.internal.txn.ReadSnapshot;
import dev.deltalog.runtime.internal.upkeep.WriteAccess;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** Whoever decides which commit gets a version: the file system, or a catalog. */
public interface CommitDestination {
    /** The commit that hands a table to a catalog still races with file system writers, so it goes to the file system. */
    static CommitDestination of(ReadSnapshot snapshot) {
        return !snapshot.isNew()
                        && ProtocolSupport.isCatalogManaged(snapshot.state().protocol())
                ? new CatalogDestination(snapshot, WriteAccess.catalogOf(snapshot.table()))
                : new FileDestination(snapshot);
    }

    /** The newest version. Fails if the table is no longer the one that the transaction read. */
    long latestVersion();

    /** The commit that holds a version, or null if the version is free. */
    @Nullable
    WinningCommit read(long version);

    /**
     * Claims the attempt's version.
     *
     * @return false if it is taken, maybe by an earlier request of ours. An exception leaves the outcome open.
     */
    boolean put(CommitAttempt attempt) throws IOException;

    /** Whether a put that failed so, and is not there now, can never land later. */
    boolean isFinal(Exception failure);
}

package dev.deltalog.runtime;

import java.io.IOException;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.Path;

/**
 * The catalog of a catalog-managed table. Only the catalog knows which staged commits are ratified, and so part of the
 * table. Pass it to {@link DeltaLogOptions#withCatalog}. It may be called from several threads.
 */
@FunctionalInterface
public interface CommitCatalog {
    /**
     * The table's newest ratified version, and the ratified commits that may not be published yet.
     *
     * @throws IOException if the catalog cannot be reached
     */
    RatifiedCommits ratifiedCommits(Path tableRoot) throws IOException;

    /**
     * Records, atomically and durably, that a staged file is the commit of a version, unless that version already has
     * one. The same request may be repeated after a failure. The default refuses every commit, which suits a read-only
     * catalog.
     *
     * @return false if the version already has a commit, which may be this same one
     * @throws IOException if the commit may or may not have been recorded. The library then calls
     *     {@link #ratifiedCommits} to find out.
     * @throws dev.deltalog.model.DeltaLogException if the commit was certainly refused
     */
    default boolean ratify(Path tableRoot, long version, FileStatus stagedCommit) throws IOException {
        throw new UnsupportedTableException(
                "Cannot commit to " + tableRoot + ": its CommitCatalog does not implement ratify");
    }

    /**
     * Tells the catalog that every version up to this one is published, so it can forget their staged files. It is also
     * called for the commit that makes a table catalog-managed, which is written directly to the file system.
     *
     * @throws IOException if the catalog cannot be reached. A later call will cover this version too.
     */
    default void onPublished(Path tableRoot, long version) throws IOException {}

    /** Whether clients may delete the table's expired log files. By default they may not. */
    default boolean allowsLogCleanup(Path tableRoot) {
        return false;
    }
}

package dev.deltalog.runtime;

import java.io.IOException;
import org.apache.hadoop.fs.Path;

/**
 * The catalog of a catalog-managed table. Only the catalog knows which staged commits are ratified, and so part of the
 * table. Pass it to {@link DeltaLogOptions#withCatalog}. It may be called from several threads.
 *
 * <p>Checkpoints, log compaction files and checksums need no permission. {@code Transaction.rewrite} asks {@link #allows}, but a
 * rewrite built from adds and removes arrives as an ordinary commit. Until an inline commit is published, the path that
 * {@link Snapshot#commitFile} gives for it does not exist.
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
     * Records, atomically and durably, that a proposal is the commit of its version, unless that version already has
     * one. {@link CommitProposal#stage} gives the file to record. The same request may be repeated after a failure. The
     * default refuses every commit, which suits a read-only catalog.
     *
     * @return false if the version already has a commit, which may be this same one
     * @throws IOException if the commit may or may not have been recorded. The library then calls
     *     {@link #ratifiedCommits} to find out.
     * @throws dev.deltalog.model.DeltaLogException if the commit was certainly refused
     * @throws CommitBacklogException to have the library publish the ratified commits, and then ask again
     */
    default boolean ratify(Path tableRoot, CommitProposal commit) throws IOException {
        throw new UnsupportedTableException(
                "Cannot commit to " + tableRoot + ": its CommitCatalog does not implement ratify");
    }

    /**
     * Takes a new table, whose first commit has just been written to {@code _delta_log}. It is called once, and a failure
     * is that of {@link Transaction#commit}. The default does nothing.
     *
     * @throws IOException if the table may or may not have been taken. The caller gets a
     *     {@link CommitOutcomeUnknownException}, and must ask the catalog.
     * @throws dev.deltalog.model.DeltaLogException if the table was certainly refused. The library then deletes the commit.
     */
    default void register(Path tableRoot, CommitProposal firstCommit) throws IOException {}

    /**
     * Tells the catalog that every version up to this one is published, so it can forget their staged files. It is also
     * called for the commit that makes a table catalog-managed, which is written directly to the file system.
     *
     * @throws IOException if the catalog cannot be reached. A later call will cover this version too.
     */
    default void onPublished(Path tableRoot, long version) throws IOException {}

    /** Whether clients may do this kind of maintenance. By default they may do none. */
    default boolean allows(Path tableRoot, MaintenanceKind kind) {
        return false;
    }
}

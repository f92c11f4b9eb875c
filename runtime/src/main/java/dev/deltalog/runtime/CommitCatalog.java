package dev.deltalog.runtime;

import java.io.IOException;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.Path;

/**
 * The catalog of a catalog-managed table, which alone knows which staged commits count. Give it to
 * {@link DeltaLogOptions#withCatalog}. It may be called from several threads.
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
     * Records, atomically and durably, that a staged file is the commit of a version, unless the version is taken. The
     * same request may come again after a failure. The default refuses, which suits a catalog that is only read.
     *
     * @return false if a commit, maybe this very one, already holds the version
     * @throws IOException if the outcome is open. The library then asks {@link #ratifiedCommits} for it.
     * @throws dev.deltalog.model.DeltaLogException to refuse the commit for certain
     */
    default boolean ratify(Path tableRoot, long version, FileStatus stagedCommit) throws IOException {
        throw new UnsupportedTableException(
                "Cannot commit to " + tableRoot + ": its CommitCatalog does not implement ratify");
    }

    /**
     * Says that every version up to this one is published, so that their staged files can be forgotten. It is also how
     * a catalog hears of the commit that creates a table or hands it over, which goes straight to the file system.
     *
     * @throws IOException if the catalog cannot be reached. A later call will cover this version too.
     */
    default void onPublished(Path tableRoot, long version) throws IOException {}

    /** Whether clients may delete the table's expired log files. By default they may not. */
    default boolean allowsLogCleanup(Path tableRoot) {
        return false;
    }
}

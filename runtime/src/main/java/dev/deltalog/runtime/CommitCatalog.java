package dev.deltalog.runtime;

import java.io.IOException;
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
}

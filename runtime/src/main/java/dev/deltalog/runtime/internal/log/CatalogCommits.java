package dev.deltalog.runtime.internal.log;

import dev.deltalog.runtime.CommitCatalog;
import dev.deltalog.runtime.RatifiedCommits;
import dev.deltalog.runtime.files.FileNames;
import dev.deltalog.runtime.internal.io.IoFailures;
import dev.deltalog.runtime.internal.io.StoredFile;
import java.io.IOException;
import java.util.Collections;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.TreeMap;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.Path;

/**
 * What a table's catalog has ratified. A table without a catalog has nothing.
 *
 * @param files the staged and inline commits, by version
 */
public record CatalogCommits(Optional<Long> latestVersion, NavigableMap<Long, StoredFile> files) {
    public static CatalogCommits of(TableContext table) {
        CommitCatalog catalog = table.catalog();
        if (catalog == null) {
            return none();
        }
        RatifiedCommits ratified = ask(table, catalog);
        NavigableMap<Long, StoredFile> files = new TreeMap<>();
        ratified.getStagedCommits().forEach((version, status) -> files.put(version, describe(status)));
        ratified.getInlineCommits()
                .forEach((version, content) ->
                        files.put(version, StoredFile.inline(FileNames.deltaFile(table.logPath(), version), content)));
        return new CatalogCommits(ratified.getLatestVersion(), files);
    }

    static CatalogCommits none() {
        return new CatalogCommits(Optional.empty(), Collections.emptyNavigableMap());
    }

    private static RatifiedCommits ask(TableContext table, CommitCatalog catalog) {
        try {
            return catalog.ratifiedCommits(table.root());
        } catch (IOException e) {
            throw IoFailures.cannot("get the commits of " + table.root() + " from its catalog", e);
        }
    }

    private static StoredFile describe(FileStatus status) {
        Path path = status.getPath();
        return new StoredFile(path.getParent(), path.getName(), status.getLen(), status.getModificationTime(), "");
    }
}

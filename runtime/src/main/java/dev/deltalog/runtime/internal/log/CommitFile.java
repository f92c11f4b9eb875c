package dev.deltalog.runtime.internal.log;

import dev.deltalog.runtime.internal.io.StoredFile;

/** A JSON file that takes the table through a range of versions: one commit, or a compaction of several. */
public record CommitFile(long firstVersion, long lastVersion, StoredFile file) {
    public boolean isCompaction() {
        return firstVersion != lastVersion;
    }
}

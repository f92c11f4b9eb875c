package dev.deltalog.runtime.internal.segment;

import dev.deltalog.runtime.internal.storage.StoredFile;

/** A JSON file that takes the table through a range of versions: one commit, or a compaction of several. */
public record Delta(long firstVersion, long lastVersion, StoredFile file) {
    public boolean isCompaction() {
        return firstVersion != lastVersion;
    }
}

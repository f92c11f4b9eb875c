package dev.deltalog.runtime.internal.log;

import dev.deltalog.runtime.internal.io.StoredFile;

/** A JSON file that holds the actions of one commit, or of a range of commits if it is a log compaction file. */
public record CommitFile(long firstVersion, long lastVersion, StoredFile file) {
    public boolean isCompaction() {
        return firstVersion != lastVersion;
    }
}

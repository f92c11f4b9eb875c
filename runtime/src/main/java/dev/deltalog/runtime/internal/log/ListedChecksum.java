package dev.deltalog.runtime.internal.log;

import dev.deltalog.runtime.internal.io.StoredFile;
import org.jspecify.annotations.Nullable;

/** A {@code .crc} file, with the commit file of its version if that still exists. */
public record ListedChecksum(
        long version, StoredFile file, @Nullable StoredFile commit) {
    /** A checksum is written after its commit. If it is older, the commit file was replaced, changed or copied since. */
    public boolean isOlderThanCommit() {
        return commit != null && file.modificationTime() < commit.modificationTime();
    }
}

package dev.deltalog.runtime.internal.log;

import dev.deltalog.runtime.internal.io.StoredFile;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The log files that make up one version of a table, with no version missing.
 *
 * @param checkpoint the checkpoint to start from, or null if the commit files start at version 0
 * @param commitFiles the commits and compactions after the checkpoint, oldest first
 * @param commit the commit file of this version, if it still exists. In {@code commitFiles}, a compaction may replace
 *     it.
 * @param checksums the {@code .crc} files from the checkpoint's version on, oldest first
 */
public record LogSegment(
        long version,
        @Nullable ListedCheckpoint checkpoint,
        List<CommitFile> commitFiles,
        @Nullable StoredFile commit,
        List<ListedChecksum> checksums) {}

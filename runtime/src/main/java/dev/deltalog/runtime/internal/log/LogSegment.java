package dev.deltalog.runtime.internal.log;

import dev.deltalog.runtime.internal.io.StoredFile;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The files that make up one version, with no gap.
 *
 * @param checkpoint null if the deltas start at version 0
 * @param deltas from just after the checkpoint up to the version, oldest first
 * @param commit the version's own commit, if it survives. A compaction may stand for it among the deltas.
 * @param checksumVersion that of the newest checksum from the checkpoint to the version, or -1 if there is none
 */
public record LogSegment(
        long version,
        @Nullable ListedCheckpoint checkpoint,
        List<CommitFile> deltas,
        @Nullable StoredFile commit,
        long checksumVersion) {}

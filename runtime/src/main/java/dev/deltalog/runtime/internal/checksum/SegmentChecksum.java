package dev.deltalog.runtime.internal.checksum;

import dev.deltalog.model.VersionChecksum;
import dev.deltalog.runtime.CorruptLogException;
import dev.deltalog.runtime.internal.io.StoredFile;
import dev.deltalog.runtime.internal.io.concurrent.Lazy;
import dev.deltalog.runtime.internal.log.JsonLogFiles;
import dev.deltalog.runtime.internal.log.ListedChecksum;
import dev.deltalog.runtime.internal.log.LogSegment;
import dev.deltalog.runtime.internal.log.TableContext;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * The checksum that may stand in for a log segment: its newest, of those that are not older than their commit files. It may be
 * of an earlier version than the segment, and is read on first use.
 */
public final class SegmentChecksum {
    private final TableContext table;
    private final @Nullable ListedChecksum listed;
    private final boolean isCurrent;
    private final Lazy<Optional<VersionChecksum>> content;
    private volatile boolean knownToBeWrong;

    public SegmentChecksum(TableContext table, LogSegment segment) {
        ListedChecksum newest = newestOf(segment);
        this.table = table;
        this.listed = newest;
        this.isCurrent = newest != null && newest.version() == segment.version();
        this.content =
                newest == null ? Lazy.of(Optional.empty()) : new Lazy<>(() -> ChecksumFiles.read(table, newest.file()));
    }

    private static @Nullable ListedChecksum newestOf(LogSegment segment) {
        ListedChecksum newest = null;
        for (ListedChecksum checksum : segment.checksums()) {
            newest = checksum.isOlderThanCommit() ? newest : checksum;
        }
        return newest;
    }

    /** The version that it describes, or -1 if there is none. */
    public long version() {
        return listed == null ? -1 : listed.version();
    }

    public Optional<VersionChecksum> content() {
        return content.get();
    }

    /** The content of any checksum of the segment. This one is not read again. */
    public Optional<VersionChecksum> contentOf(ListedChecksum any) {
        return listed != null && any.file().equals(listed.file()) ? content() : ChecksumFiles.read(table, any.file());
    }

    /** The content, if it describes the segment's own version and nothing has shown it to be wrong. */
    public Optional<VersionChecksum> current() {
        return isCurrent && !knownToBeWrong ? content() : Optional.empty();
    }

    /** Keeps a wrong count from being passed on. */
    public void distrust() {
        knownToBeWrong = true;
    }

    /** Whether its commit file proves that it was written for that commit. */
    public boolean belongsToCommit() {
        StoredFile commit = listed == null ? null : listed.commit();
        try {
            return commit != null
                    && content()
                            .filter(checksum ->
                                    ChecksumFiles.belongsTo(checksum, JsonLogFiles.commitInfo(table.storage(), commit)))
                            .isPresent();
        } catch (CorruptLogException cleanedUpOrDamaged) {
            return false;
        }
    }
}

package dev.deltalog.runtime.internal.log;

import dev.deltalog.model.LastCheckpoint;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Chooses the log files that make up a version. {@code _last_checkpoint} only says where to start listing. The choice
 * is made from the files that the listing finds.
 */
public final class Segments {
    private Segments() {}

    /** The newest version that has a commit or a usable checkpoint, or -1. */
    public static long latestVersion(LogListing listing, UnusableFiles unusable) {
        ListedCheckpoint checkpoint = newestCheckpoint(listing, Long.MAX_VALUE, unusable);
        return Math.max(listing.latestCommit(), checkpoint == null ? -1 : checkpoint.version());
    }

    public static LogSegment latest(TableContext table, LogListing listing, UnusableFiles unusable) {
        long version = latestVersion(listing, unusable);
        if (version < 0) {
            throw unusable.isEmpty()
                    ? VersionRange.noTable(table, listing)
                    : unusable.explain(table.logPath() + " has no commit and no usable checkpoint");
        }
        return build(table, listing, version, unusable);
    }

    public static LogSegment at(TableContext table, long version, UnusableFiles unusable) {
        LogListing listing = listFor(table, version, unusable);
        boolean outOfRange = version > listing.latestVersion()
                || (newestCheckpoint(listing, version, unusable) == null && unusable.isEmpty());
        if (outOfRange) {
            VersionRange.of(table, listing.firstVersion() == 0 ? listing : LogListing.from(table, 0))
                    .check(version);
        }
        return build(table, listing, version, unusable);
    }

    /** Extends {@code base} to the newest version. The listing must start at the version of {@code base}. */
    public static LogSegment extend(
            TableContext table, LogSegment base, LogListing listing, List<CommitFile> newCommitFiles) {
        long version = listing.latestVersion();
        if (!listing.checkpoints().isEmpty()) {
            return build(table, listing, version, UnusableFiles.NONE);
        }
        List<CommitFile> commitFiles = new ArrayList<>(base.commitFiles());
        commitFiles.addAll(newCommitFiles);
        Long checksum = listing.checksums().floorKey(version);
        return new LogSegment(
                version,
                base.checkpoint(),
                commitFiles,
                listing.commits().get(version),
                checksum != null ? checksum : base.checksumVersion());
    }

    /** Lists the log from far enough back to rebuild the version. */
    public static LogListing listFor(TableContext table, long version, UnusableFiles unusable) {
        long lastCheckpointVersion = JsonRecordFiles.lastCheckpoint(table)
                .map(LastCheckpoint::getVersion)
                .orElse(0L);
        if (lastCheckpointVersion > 0 && lastCheckpointVersion <= version) {
            LogListing recent = LogListing.from(table, lastCheckpointVersion);
            if (newestCheckpoint(recent, version, unusable) != null) {
                return recent;
            }
        }
        return LogListing.from(table, 0);
    }

    private static LogSegment build(TableContext table, LogListing listing, long version, UnusableFiles unusable) {
        ListedCheckpoint checkpoint = newestCheckpoint(listing, version, unusable);
        long base = checkpoint == null ? -1 : checkpoint.version();
        Long checksum = listing.checksums().floorKey(version);
        return new LogSegment(
                version,
                checkpoint,
                base == version ? List.of() : CommitChain.cover(table, listing, base + 1, version, unusable),
                listing.commits().get(version),
                checksum != null && checksum >= base ? checksum : -1);
    }

    private static @Nullable ListedCheckpoint newestCheckpoint(
            LogListing listing, long version, UnusableFiles unusable) {
        for (ListedCheckpoint checkpoint : listing.checkpoints()) {
            if (checkpoint.version() <= version && !unusable.contains(checkpoint.firstFile())) {
                return checkpoint;
            }
        }
        return null;
    }
}

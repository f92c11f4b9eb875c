package dev.deltalog.runtime.internal.log;

import dev.deltalog.model.LastCheckpoint;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Chooses a version's files. The hint says where to start listing, and the listing decides. */
public final class Segments {
    private Segments() {}

    /** The newest version that has a commit or a usable checkpoint, or -1. */
    public static long latestVersion(LogListing listing, UnusableFiles passedOver) {
        ListedCheckpoint checkpoint = newestCheckpoint(listing, Long.MAX_VALUE, passedOver);
        return Math.max(listing.latestCommit(), checkpoint == null ? -1 : checkpoint.version());
    }

    public static LogSegment latest(TableContext table, LogListing listing, UnusableFiles passedOver) {
        long version = latestVersion(listing, passedOver);
        if (version < 0) {
            throw passedOver.isEmpty()
                    ? VersionRange.noTable(table, listing)
                    : passedOver.explain(table.logPath() + " has no commit and no usable checkpoint");
        }
        return build(table, listing, version, passedOver);
    }

    public static LogSegment at(TableContext table, long version, UnusableFiles passedOver) {
        LogListing listing = listFor(table, version, passedOver);
        boolean outOfRange = version > listing.latestVersion()
                || (newestCheckpoint(listing, version, passedOver) == null && passedOver.isEmpty());
        if (outOfRange) {
            VersionRange.of(table, listing.firstVersion() == 0 ? listing : LogListing.from(table, 0))
                    .check(version);
        }
        return build(table, listing, version, passedOver);
    }

    /** The segment of the newest version in a listing that began at the version of {@code base}. */
    public static LogSegment extend(
            TableContext table, LogSegment base, LogListing listing, List<CommitFile> newDeltas) {
        long version = listing.latestVersion();
        if (!listing.checkpoints().isEmpty()) {
            return build(table, listing, version, UnusableFiles.NONE);
        }
        List<CommitFile> deltas = new ArrayList<>(base.deltas());
        deltas.addAll(newDeltas);
        Long checksum = listing.checksums().floorKey(version);
        return new LogSegment(
                version,
                base.checkpoint(),
                deltas,
                listing.commits().get(version),
                checksum != null ? checksum : base.checksumVersion());
    }

    /** A listing that reaches back far enough to rebuild the version. */
    public static LogListing listFor(TableContext table, long version, UnusableFiles passedOver) {
        long hinted = JsonRecordFiles.lastCheckpoint(table)
                .map(LastCheckpoint::getVersion)
                .orElse(0L);
        if (hinted > 0 && hinted <= version) {
            LogListing recent = LogListing.from(table, hinted);
            if (newestCheckpoint(recent, version, passedOver) != null) {
                return recent;
            }
        }
        return LogListing.from(table, 0);
    }

    private static LogSegment build(TableContext table, LogListing listing, long version, UnusableFiles passedOver) {
        ListedCheckpoint checkpoint = newestCheckpoint(listing, version, passedOver);
        long base = checkpoint == null ? -1 : checkpoint.version();
        Long checksum = listing.checksums().floorKey(version);
        return new LogSegment(
                version,
                checkpoint,
                base == version ? List.of() : CommitChain.cover(table, listing, base + 1, version, passedOver),
                listing.commits().get(version),
                checksum != null && checksum >= base ? checksum : -1);
    }

    private static @Nullable ListedCheckpoint newestCheckpoint(
            LogListing listing, long version, UnusableFiles passedOver) {
        for (ListedCheckpoint checkpoint : listing.checkpoints()) {
            if (checkpoint.version() <= version && !passedOver.contains(checkpoint.firstFile())) {
                return checkpoint;
            }
        }
        return null;
    }
}

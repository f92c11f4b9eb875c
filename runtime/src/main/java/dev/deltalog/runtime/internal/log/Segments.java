package dev.deltalog.runtime.internal.log;

import dev.deltalog.runtime.CorruptLogException;
import dev.deltalog.runtime.internal.io.StoredFile;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Chooses the log files that make up a version, from those that a listing has found. */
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

    /** Whether the listing has all that the log offers for rebuilding its newest version. */
    public static boolean canRebuildLatest(LogListing listing, UnusableFiles unusable) {
        return listing.isWhole()
                || (listing.reachesEnd() && newestCheckpoint(listing, Long.MAX_VALUE, unusable) != null);
    }

    public static LogSegment at(TableContext table, long version, UnusableFiles unusable) {
        LogListing listing = listUpTo(table, version, unusable);
        if (isUnbroken(listing, version, unusable)) {
            return build(table, listing, version, unusable);
        }
        // Only the whole log can tell a version that is out of range from one that is damaged.
        LogListing whole = listing.isWhole() ? listing : LogListing.from(table, 0);
        if (version < 0 || version > whole.latestVersion()) {
            VersionRange.of(table, whole).check(version);
        }
        try {
            return build(table, whole, version, unusable);
        } catch (CorruptLogException gap) {
            // A clean-up deletes the oldest commits, but may leave checkpoints and compactions among them.
            if (unusable.isEmpty()) {
                VersionRange.of(table, whole).check(version);
            }
            throw gap;
        }
    }

    /** Whether the version's commit is listed, with every other since a checkpoint or since the table's creation. */
    public static boolean isUnbroken(LogListing listing, long version, UnusableFiles unusable) {
        ListedCheckpoint checkpoint = newestCheckpoint(listing, version, unusable);
        long base = checkpoint == null ? -1 : checkpoint.version();
        return listing.commits().containsKey(version)
                && listing.commits().subMap(base, false, version, true).size() == version - base;
    }

    /** Lists the log from the newest checkpoint that can rebuild the version. */
    public static LogListing listUpTo(TableContext table, long version, UnusableFiles unusable) {
        return table.storage().listsFromName(table.logPath())
                ? Listings.reachingBack(
                        table, version, version, part -> newestCheckpoint(part, version, unusable) != null)
                : LogListing.from(table, 0);
    }

    /**
     * Whether a listing from the segment's version has its commit file, unchanged, and every commit since. If not, the
     * log was cleaned up or damaged, or the table was dropped and recreated.
     */
    public static boolean continues(TableContext table, LogSegment base, LogListing listing) {
        StoredFile known = base.commit();
        StoredFile listed = listing.commits().get(base.version());
        // A staged commit moves when it is published, so it cannot be compared. The catalog guarantees its content.
        boolean same = known != null
                && listed != null
                && (known.equals(listed) || isStaged(table, known) || isStaged(table, listed));
        return same && listing.commits().size() - 1 == listing.latestVersion() - base.version();
    }

    private static boolean isStaged(TableContext table, StoredFile commit) {
        return !commit.directory().equals(table.logPath());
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
        List<ListedChecksum> checksums = new ArrayList<>(base.checksums());
        checksums.removeIf(checksum -> checksum.version() == base.version());
        checksums.addAll(listing.checksumsOf(base.version(), version));
        return new LogSegment(
                version, base.checkpoint(), commitFiles, listing.commits().get(version), checksums);
    }

    /** Chooses the files of a version that is known to be in the log. */
    public static LogSegment build(TableContext table, LogListing listing, long version, UnusableFiles unusable) {
        ListedCheckpoint checkpoint = newestCheckpoint(listing, version, unusable);
        long base = checkpoint == null ? -1 : checkpoint.version();

        return new LogSegment(
                version,
                checkpoint,
                base == version ? List.of() : CommitChain.cover(table, listing, base + 1, version, unusable),
                listing.commits().get(version),
                listing.checksumsOf(base, version));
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

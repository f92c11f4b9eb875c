package dev.deltalog.runtime.internal.snapshot;

import dev.deltalog.runtime.internal.log.LogListing;
import dev.deltalog.runtime.internal.log.Segments;
import dev.deltalog.runtime.internal.log.TableContext;
import dev.deltalog.runtime.internal.log.UnusableFiles;
import dev.deltalog.runtime.internal.log.VersionRange;

/**
 * Finds the versions that a log holds. File names are not always enough: a checkpoint that is newer than the last
 * commit counts only if it is valid.
 */
public final class Versions {
    private Versions() {}

    /** The newest version, or -1 if the listing has none. */
    public static long latest(TableContext table, LogListing listing) {
        return listing.latestVersion() == listing.latestCommit()
                ? listing.latestCommit()
                : ReplayPlan.latest(table, listing).segment().version();
    }

    /** Fails unless the version is among those that can be rebuilt. */
    public static void check(TableContext table, long version) {
        LogListing listing = Segments.listUpTo(table, version, UnusableFiles.NONE);
        if (!Segments.isUnbroken(listing, version, UnusableFiles.NONE)) {
            range(table, listing.isWhole() ? listing : LogListing.from(table, 0))
                    .check(version);
        }
    }

    /** The versions that can be rebuilt, from a listing of the whole log. */
    public static VersionRange range(TableContext table, LogListing listing) {
        VersionRange byName = VersionRange.of(table, listing);
        long latest = latest(table, listing);
        return new VersionRange(byName.root(), Math.min(byName.earliest(), latest), latest);
    }
}

package dev.deltalog.runtime.internal.snapshot;

import dev.deltalog.runtime.internal.log.LogListing;
import dev.deltalog.runtime.internal.log.TableContext;
import dev.deltalog.runtime.internal.log.VersionRange;

/** How far a log reaches. Names alone cannot tell when a checkpoint lies beyond the last commit: it may be debris. */
public final class Versions {
    private Versions() {}

    /** The newest version, or -1 if the listing has none. */
    public static long latest(TableContext table, LogListing listing) {
        return listing.latestVersion() == listing.latestCommit()
                ? listing.latestCommit()
                : ReplayPlan.latest(table).segment().version();
    }

    /** The versions that can be rebuilt, from a listing of the whole log. */
    public static VersionRange range(TableContext table, LogListing listing) {
        VersionRange byName = VersionRange.of(table, listing);
        return new VersionRange(byName.root(), byName.earliest(), latest(table, listing));
    }
}

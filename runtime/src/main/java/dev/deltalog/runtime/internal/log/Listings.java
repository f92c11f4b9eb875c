package dev.deltalog.runtime.internal.log;

import dev.deltalog.model.LastCheckpoint;
import java.util.function.Predicate;

/**
 * Lists as little of the log as a question needs, so that the cost does not grow with the log.
 *
 * <p>An update or a commit must find the snapshot's own commit unchanged, with every commit since, which is how a clean-up or a
 * recreated table is noticed. Asking for the next version by name would cost the same, and prove neither.
 */
public final class Listings {
    /** With their checksums and checkpoints, this many commits fill less than half a page of an object store. */
    private static final long FIRST_REACH = 200;

    private static final long GROWTH = 8;

    private Listings() {}

    /** Lists the end of the log, from far enough back to rebuild the newest version. */
    public static LogListing forLatest(TableContext table, UnusableFiles unusable) {
        long hint = lastCheckpointVersion(table);
        if (hint > 0) {
            LogListing recent = LogListing.from(table, hint);
            if (Segments.canRebuildLatest(recent, unusable)) {
                return recent;
            }
        }
        return LogListing.from(table, 0);
    }

    /** Lists the end of the log, with a few hundred commits if it has them. */
    public static LogListing recent(TableContext table) {
        long hint = table.storage().listsFromName(table.logPath()) ? lastCheckpointVersion(table) : 0;
        return reachingBack(table, hint, Long.MAX_VALUE, listing -> true);
    }

    /**
     * Lists up to {@code lastVersion}. It starts a little before {@code version}, and then ever further back, until the
     * listing is enough or starts at version 0. A listing without commits is never enough.
     */
    public static LogListing reachingBack(
            TableContext table, long version, long lastVersion, Predicate<LogListing> isEnough) {
        if (table.storage().listsFromName(table.logPath())) {
            for (long reach = FIRST_REACH; reach < version; reach = grown(reach)) {
                LogListing listing = LogListing.between(table, version - reach, lastVersion);
                if (listing.commits().isEmpty()) {
                    break;
                }
                if (isEnough.test(listing)) {
                    return listing;
                }
            }
        }
        return LogListing.between(table, 0, lastVersion);
    }

    /** Lists the versions just before a listing that does not start at 0, and several times as many. */
    public static LogListing before(TableContext table, LogListing newer) {
        long end = newer.firstVersion();
        long reach = grown(Math.max(FIRST_REACH, newer.latestCommit() - end));
        return LogListing.between(table, newer.commits().isEmpty() ? 0 : Math.max(0, end - reach), end - 1);
    }

    private static long grown(long reach) {
        return reach <= Long.MAX_VALUE / GROWTH ? reach * GROWTH : Long.MAX_VALUE;
    }

    /** It only says where to start listing, so nothing is lost if it is stale or wrong. */
    private static long lastCheckpointVersion(TableContext table) {
        return JsonRecordFiles.lastCheckpoint(table)
                .map(LastCheckpoint::getVersion)
                .orElse(0L);
    }
}

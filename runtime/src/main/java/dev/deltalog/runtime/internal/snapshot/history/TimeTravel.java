package dev.deltalog.runtime.internal.snapshot.history;

import dev.deltalog.runtime.CorruptLogException;
import dev.deltalog.runtime.internal.io.StoredFile;
import dev.deltalog.runtime.internal.log.LogListing;
import dev.deltalog.runtime.internal.log.Segments;
import dev.deltalog.runtime.internal.log.TableContext;
import dev.deltalog.runtime.internal.log.UnusableFiles;
import dev.deltalog.runtime.internal.log.VersionRange;
import dev.deltalog.runtime.internal.snapshot.TableState;
import dev.deltalog.runtime.internal.snapshot.Versions;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Finds versions by time, among those that can be rebuilt and whose commit survives. */
public final class TimeTravel {
    private final LogListing listing;
    private final TableState latest;
    private final VersionRange range;
    private final CommitTimes times;
    private final List<Map.Entry<Long, StoredFile>> commits;

    public TimeTravel(TableContext table) {
        listing = LogListing.from(table, 0);
        latest = TableState.latest(table, listing);
        range = Versions.range(table, listing);
        times = new CommitTimes(table, listing, Optional.of(latest));
        commits = List.copyOf(listing.commits().tailMap(range.earliest(), true).entrySet());
        if (commits.isEmpty()) {
            throw range.notFound("no commit of " + table.root() + " survives, so no version has a time");
        }
    }

    /** The table as it was at the instant, from the same listing. */
    public TableState stateAt(Instant instant) {
        long version = atOrBefore(instant, false);
        TableContext table = latest.table();
        return version == latest.version()
                ? latest
                : TableState.of(table, Segments.build(table, listing, version, UnusableFiles.NONE));
    }

    /** The newest version committed at or before the instant, taken to the millisecond. */
    public long atOrBefore(Instant instant, boolean canReturnLastCommit) {
        Instant wanted = instant.truncatedTo(ChronoUnit.MILLIS);
        int index = lastAtOrBefore(wanted);
        if (index < 0) {
            throw beforeEarliest(instant);
        }
        if (timeAt(index).isBefore(wanted)) {
            checkNoGapAfter(index, instant);
            if (index == commits.size() - 1 && !canReturnLastCommit) {
                throw afterLatest(instant);
            }
        }
        return versionAt(index);
    }

    /** The oldest version committed at or after the instant, taken to the millisecond. */
    public long atOrAfter(Instant instant) {
        Instant wanted = instant.truncatedTo(ChronoUnit.MILLIS);
        int index = lastAtOrBefore(wanted);
        if (index >= 0 && timeAt(index).equals(wanted)) {
            return versionAt(index);
        }
        if (index >= 0) {
            checkNoGapAfter(index, instant);
        } else if (versionAt(0) > 0) {
            // The answer may be a commit that was cleaned up.
            throw beforeEarliest(instant);
        }
        if (index == commits.size() - 1) {
            throw afterLatest(instant);
        }
        return versionAt(index + 1);
    }

    // File times and in-commit timestamps each rise, but not necessarily from one kind to the other.
    private int lastAtOrBefore(Instant wanted) {
        int firstInCommit = 0;
        while (firstInCommit < commits.size() && versionAt(firstInCommit) < times.inCommitSince()) {
            firstInCommit++;
        }
        boolean inCommit = firstInCommit < commits.size()
                && !wanted.isBefore(
                        times.enablementMillis().isPresent()
                                ? Instant.ofEpochMilli(times.enablementMillis().get())
                                : timeAt(firstInCommit));
        int low = inCommit ? firstInCommit : 0;
        int high = inCommit ? commits.size() : firstInCommit;
        while (low < high) {
            int middle = (low + high) >>> 1;
            if (timeAt(middle).isAfter(wanted)) {
                high = middle;
            } else {
                low = middle + 1;
            }
        }
        return low - 1;
    }

    private void checkNoGapAfter(int index, Instant instant) {
        long next = versionAt(index) + 1;
        if (versionAt(index) < range.latest() && (index == commits.size() - 1 || versionAt(index + 1) != next)) {
            throw new CorruptLogException("commit " + next + " of " + range.root()
                    + " is missing, so nothing says whether it was made by " + instant + ". Ask by version");
        }
    }

    private RuntimeException beforeEarliest(Instant instant) {
        return range.notFound(instant + " is before the earliest available commit of " + range.root()
                + ", which was made at " + timeAt(0));
    }

    private RuntimeException afterLatest(Instant instant) {
        return range.notFound(instant + " is after the latest commit of " + range.root() + ", which was made at "
                + timeAt(commits.size() - 1));
    }

    private long versionAt(int index) {
        return commits.get(index).getKey();
    }

    private Instant timeAt(int index) {
        return Instant.ofEpochMilli(
                times.of(versionAt(index), commits.get(index).getValue()));
    }
}

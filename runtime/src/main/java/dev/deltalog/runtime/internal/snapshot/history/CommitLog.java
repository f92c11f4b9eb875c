package dev.deltalog.runtime.internal.snapshot.history;

import dev.deltalog.model.DeltaLogException;
import dev.deltalog.model.Protocol;
import dev.deltalog.model.SingleAction;
import dev.deltalog.runtime.Commit;
import dev.deltalog.runtime.CorruptLogException;
import dev.deltalog.runtime.VersionNotFoundException;
import dev.deltalog.runtime.internal.checksum.ChecksumFiles;
import dev.deltalog.runtime.internal.io.StoredFile;
import dev.deltalog.runtime.internal.io.concurrent.Cursors;
import dev.deltalog.runtime.internal.io.concurrent.Lazy;
import dev.deltalog.runtime.internal.log.CommitWalk;
import dev.deltalog.runtime.internal.log.Listings;
import dev.deltalog.runtime.internal.log.LogListing;
import dev.deltalog.runtime.internal.log.LoggedCommit;
import dev.deltalog.runtime.internal.log.TableContext;
import dev.deltalog.runtime.internal.log.UnusableFiles;
import dev.deltalog.runtime.internal.log.VersionRange;
import dev.deltalog.runtime.internal.snapshot.TableState;
import dev.deltalog.runtime.internal.snapshot.Versions;
import java.util.Iterator;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** Walks the commits as they were logged. It needs no snapshot, so it works on any table. */
public final class CommitLog {

    private final TableContext table;
    private final LogListing listing;
    private final long latest;
    private final Lazy<CommitTimes> times;

    private CommitLog(TableContext table, LogListing listing) {
        this.table = table;
        this.listing = listing;
        this.latest = Versions.latest(table, listing);
        this.times = new Lazy<>(() -> new CommitTimes(table, listing, latestStateIfValid()));
    }

    /** The commits of a range, oldest first. Without an end, it runs to the newest and may be empty. */
    public static Stream<Commit> changes(TableContext table, long from, Optional<Long> to) {
        if (to.isPresent() && to.get() < from) {
            throw new DeltaLogException("the range of versions " + from + " to " + to.get() + " ends before it starts");
        }
        // From one before, to tell a follower that is up to date from one that asks for the future.
        long first = from > 0 ? from - 1 : 0;
        LogListing listing = LogListing.between(table, first, to.orElse(Long.MAX_VALUE));
        boolean lacksEnd = to.isPresent() && !listing.commits().containsKey(to.get());
        CommitLog log = new CommitLog(table, lacksEnd ? LogListing.from(table, first) : listing);
        long last = to.orElse(log.latest);
        log.checkAvailable(from, last, to.isEmpty());
        return log.timed(
                CommitWalk.between(table, log.listing, from, last).commits().iterator(), LoggedCommit::holdIfSmall);
    }

    /** As {@link #changes}, but the stream fails at the first commit whose files the caller's reader cannot read. */
    public static Stream<Commit> changesForCaller(TableContext table, long from, Optional<Long> to) {
        Stream<Commit> commits = changes(table, from, to);
        if (table.options().getReaderFeatures().isEmpty()) {
            return commits;
        }
        return commits.map(commit -> {
            if (commit.getVersion() == from) {
                table.checkReaderFeatures(from, protocolAt(table, from));
            }
            try (Stream<SingleAction> lines = commit.lines()) {
                lines.flatMap(line -> line.getProtocol().stream())
                        .forEach(protocol -> table.checkReaderFeatures(commit.getVersion(), protocol));
            }
            return commit;
        });
    }

    /** A commit can outlive the state that it builds on. The earliest state then stands in for it. */
    private static Protocol protocolAt(TableContext table, long version) {
        try {
            return TableState.at(table, version).protocol();
        } catch (VersionNotFoundException e) {
            return TableState.at(table, e.getEarliestVersion()).protocol();
        }
    }

    /** The surviving commits, newest first. */
    public static Stream<Commit> history(TableContext table) {
        CommitLog log = new CommitLog(table, Listings.recent(table));
        log.checkHasVersions(log.listing);
        ChecksumFiles.checkNoCommitIsLost(table, log.listing, log.latest);
        return log.timed(CommitWalk.newestFirst(table, log.listing, log.latest).iterator(), Commit::getCommitInfo);
    }

    /** A commit is loaded when the stream reaches it and no sooner, because callers need not close the stream. */
    private Stream<Commit> timed(Iterator<LoggedCommit> commits, Consumer<LoggedCommit> load) {
        return Cursors.generate(() -> {
            if (!commits.hasNext()) {
                return null;
            }
            LoggedCommit commit =
                    commits.next().timedBy(own -> times.get().of(own.getVersion(), own.file(), own::getCommitInfo));
            load.accept(commit);
            return commit;
        });
    }

    private void checkAvailable(long from, long last, boolean openEnded) {
        if (openEnded || last > latest) {
            ChecksumFiles.checkNoCommitIsLost(table, listing, latest);
        }
        if (from < 0 || latest < 0 || last > latest || from - 1 > latest) {
            throw outOfRange(from < 0 || from > latest ? from : last);
        }
        if (from <= last && !listing.commits().containsKey(from) && !CommitWalk.isGap(table, from)) {
            throw outOfRange(from);
        }
    }

    private VersionNotFoundException outOfRange(long version) {
        LogListing whole = listing.isWhole() ? listing : LogListing.from(table, 0);
        checkHasVersions(whole);
        NavigableMap<Long, StoredFile> commits = whole.commits();
        long newest = Versions.latest(table, whole);
        if (commits.isEmpty() && version <= newest) {
            return new VersionNotFoundException(
                    "the log of " + table.root() + " has no commits, only a checkpoint of version " + newest
                            + ". That gives the table's state, but not what any version changed",
                    Math.max(newest, newest + 1),
                    newest);
        }
        String problem = version > newest ? " does not exist yet" : " is missing: the log does not reach back to it";
        return new VersionNotFoundException(
                "commit " + version + " of " + table.root() + problem,
                commits.isEmpty() ? newest : commits.firstKey(),
                newest);
    }

    private void checkHasVersions(LogListing whole) {
        if (whole.latestVersion() < 0) {
            throw VersionRange.noTable(table, whole);
        }
    }

    // The history of a damaged table is what its owner needs most, so it is given without the state.
    private Optional<TableState> latestStateIfValid() {
        try {
            return Optional.of(TableState.latest(table, listing));
        } catch (CorruptLogException e) {
            UnusableFiles.warn(table.storage(), table.logPath(), e);
            return Optional.empty();
        }
    }
}

package dev.deltalog.runtime.internal.jobs.follow;

import dev.deltalog.model.CommitInfo;
import dev.deltalog.model.FileAction;
import dev.deltalog.runtime.CorruptLogException;
import dev.deltalog.runtime.DeltaLog;
import dev.deltalog.runtime.Snapshot;
import dev.deltalog.runtime.follow.FollowOffset;
import dev.deltalog.runtime.follow.OffsetExpiredException;
import dev.deltalog.runtime.internal.checksum.ChecksumFiles;
import dev.deltalog.runtime.internal.io.StoredFile;
import dev.deltalog.runtime.internal.io.concurrent.Batches;
import dev.deltalog.runtime.internal.io.concurrent.Cursors;
import dev.deltalog.runtime.internal.io.concurrent.Source;
import dev.deltalog.runtime.internal.log.CommitWalk;
import dev.deltalog.runtime.internal.log.LogListing;
import dev.deltalog.runtime.internal.log.LoggedCommit;
import dev.deltalog.runtime.internal.log.TableContext;
import dev.deltalog.runtime.internal.protocol.Feature;
import dev.deltalog.runtime.internal.protocol.TableDefinition;
import dev.deltalog.runtime.internal.snapshot.CommitChecksums;
import dev.deltalog.runtime.internal.snapshot.Versions;
import dev.deltalog.runtime.internal.snapshot.history.FileTimes;
import dev.deltalog.runtime.internal.table.DeltaLogImpl;
import dev.deltalog.runtime.internal.table.SnapshotImpl;
import java.time.Instant;
import java.util.Iterator;
import java.util.List;
import java.util.Objects;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Reads one table's commits in order, and keeps track of the protocol and metadata. A recreated table reuses the names of its
 * commits, so a listing counts only while the last commit that was read is still there, unchanged.
 */
final class CommitCursor {
    private final DeltaLog log;
    private final TableContext table;
    private final CommitChecksums checksums;
    private long next;
    private Snapshot baseline;
    private TableDefinition definition;
    private long lastVersion;
    private @Nullable StoredFile lastFile;
    private LogListing listing;
    private boolean isListingFresh;
    private FileTimes fileTimes;

    CommitCursor(DeltaLog log, FollowOffset start) {
        this(log, start.getVersion(), Baselines.forOffset(log, start));
    }

    /** Starts with the commit after a snapshot. */
    CommitCursor(Snapshot before) {
        this(new DeltaLogImpl(SnapshotImpl.stateOf(before).table()), before.getVersion() + 1, before);
    }

    private CommitCursor(DeltaLog log, long first, Snapshot baseline) {
        this.log = log;
        this.table = DeltaLogImpl.tableOf(log);
        this.checksums = new CommitChecksums(table);
        this.next = first;
        startFrom(baseline);
        list();
    }

    /** The version that the cursor began with. */
    Snapshot baseline() {
        return baseline;
    }

    /** Looks for new commits if the known ones are used up. Otherwise it only makes sure that they are still this table's. */
    void refresh() {
        StoredFile last = lastFile;
        isListingFresh = false;
        if (last == null
                || !listing.commits().containsKey(next)
                || table.storage()
                        .stat(last.path())
                        .filter(now -> now.isUnchangedSince(last))
                        .isEmpty()) {
            list();
        }
    }

    /** The next commit, or null if there was none at the last refresh. The caller closes it. */
    @Nullable
    CommitContent next() {
        if (!isListingFresh && !listing.commits().containsKey(next)) {
            list();
        }
        StoredFile file = listing.commits().get(next);
        if (file == null) {
            checkIsEnd();
            return null;
        }
        return pass(new LoggedCommit(table.storage(), next, file));
    }

    /** The file actions up to the version of a snapshot that is older than this cursor. Several commits are read at once. */
    Batches<FileAction> filesUpTo(long last) {
        List<Long> versions = LongStream.rangeClosed(next, last).boxed().toList();
        Stream<LoggedCommit> listed = Cursors.stream(table.workers()
                .inOrder(versions.stream()
                        .takeWhile(listing.commits()::containsKey)
                        .map(this::readAhead)
                        .toList()));
        Iterator<LoggedCommit> commits = listed.iterator();
        return Cursors.closing(
                Cursors.concat(versions, version -> {
                    CommitContent commit = commits.hasNext() ? pass(commits.next()) : nextKnown();
                    return Cursors.closing(commit.fileBatches(), commit::close);
                }),
                listed::close);
    }

    private Source<LoggedCommit> readAhead(long version) {
        StoredFile file = Objects.requireNonNull(listing.commits().get(version));
        return new Source<>(2 * file.size(), () -> {
            LoggedCommit commit = new LoggedCommit(table.storage(), version, file);
            commit.holdIfSmall();
            return Cursors.of(List.of(commit));
        });
    }

    private CommitContent pass(LoggedCommit logged) {
        CommitContent commit = new CommitContent(table, logged, definition);
        try {
            checksums.check(listing, next, commit::files, commit.definition());
            if (commit.definition() != definition) {
                Baselines.checkReadable(log, next, commit.definition());
            }
        } catch (RuntimeException e) {
            commit.close();
            throw e;
        }

        definition = commit.definition();
        lastFile = logged.file();
        lastVersion = next++;
        return commit;
    }

    /** The next commit, for a caller that has seen a snapshot at or after it. */
    CommitContent nextKnown() {
        CommitContent commit = next();
        if (commit == null) {
            throw CommitWalk.gap(table, next);
        }
        return commit;
    }

    /** The time of the commit that was read last. */
    Instant timeOf(CommitContent commit) {
        StoredFile file = Objects.requireNonNull(lastFile);
        if (!definition.isActive(Feature.IN_COMMIT_TIMESTAMP)) {
            return Instant.ofEpochMilli(fileTimes.of(commit.version(), file));
        }
        return commit.info()
                .flatMap(CommitInfo::getInCommitTimestamp)
                .map(Instant::ofEpochMilli)
                .orElseThrow(() -> new CorruptLogException(
                        file + " has no commitInfo.inCommitTimestamp, although in-commit timestamps are enabled"));
    }

    private void startFrom(Snapshot snapshot) {
        baseline = snapshot;
        definition = Baselines.definitionOf(baseline);
        Baselines.checkReadable(log, baseline.getVersion(), definition);
        lastVersion = baseline.getVersion();
        lastFile = SnapshotImpl.stateOf(baseline).segment().commit();
    }

    private void list() {
        listing = LogListing.from(table, lastVersion);
        fileTimes = new FileTimes(table, listing);
        // The file also differs if it was copied, published or cleaned up, so the table's id decides.
        if (lastFile == null || !lastFile.equals(listing.commits().get(lastVersion))) {
            startFrom(Baselines.forOffset(log, Baselines.beforeCommit(definition.metadata(), next)));
        }
        isListingFresh = true;
    }

    private void checkIsEnd() {
        long latest = Versions.latest(table, listing);
        if (latest >= next) {
            throw CommitWalk.isGap(table, next)
                    ? CommitWalk.gap(table, next)
                    : new OffsetExpiredException(log, next, null);
        }
        ChecksumFiles.checkNoCommitIsLost(table, listing, latest);
    }
}

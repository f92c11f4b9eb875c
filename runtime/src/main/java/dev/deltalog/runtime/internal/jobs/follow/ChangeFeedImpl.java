package dev.deltalog.runtime.internal.jobs.follow;

import dev.deltalog.model.DeltaLogException;
import dev.deltalog.runtime.DeltaLog;
import dev.deltalog.runtime.Snapshot;
import dev.deltalog.runtime.UnsupportedTableException;
import dev.deltalog.runtime.follow.ChangeFeed;
import dev.deltalog.runtime.follow.ChangeFile;
import dev.deltalog.runtime.follow.FollowOffset;
import dev.deltalog.runtime.internal.io.concurrent.Batches;
import dev.deltalog.runtime.internal.io.concurrent.Cursors;
import dev.deltalog.runtime.internal.protocol.SchemaDiff;
import dev.deltalog.runtime.internal.protocol.TableDefinition;
import dev.deltalog.runtime.internal.protocol.TableProperty;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Plans a change data feed from the commits. */
public final class ChangeFeedImpl extends ChangeFeed {
    private final DeltaLog log;

    private final FollowOffset start;

    private final Snapshot end;

    private ChangeFeedImpl(DeltaLog log, long from, Snapshot end) {
        this.log = log;
        this.end = end;
        Snapshot first = from == end.getVersion() ? end : log.snapshotAt(from);
        check(from, Baselines.definitionOf(first));
        check(end.getVersion(), Baselines.definitionOf(end));
        this.start = FollowOffset.atVersion(log, from);
    }

    public static ChangeFeed of(DeltaLog log, long from) {
        return new ChangeFeedImpl(log, from, log.snapshot());
    }

    public static ChangeFeed of(DeltaLog log, long from, long to) {
        if (to < from) {
            throw new DeltaLogException(
                    "the change data feed of versions " + from + " to " + to + " ends before it starts");
        }
        Snapshot latest = log.snapshot();
        return new ChangeFeedImpl(log, from, to >= latest.getVersion() ? latest : log.snapshotAt(to));
    }

    @Override
    public long getFromVersion() {
        return start.getVersion();
    }

    @Override
    public Snapshot getEnd() {
        return end;
    }

    @Override
    public Stream<ChangeFile> files() {
        return Cursors.stream(new FeedBatches());
    }

    private void check(long version, TableDefinition table) {
        Baselines.checkReadable(log, version, table);
        String refusal = "Cannot read the change data feed of " + log.getTableRoot() + " at version " + version + ": ";
        if (!table.isTrue(TableProperty.ENABLE_CHANGE_DATA_FEED)) {
            throw new UnsupportedTableException(refusal + "delta.enableChangeDataFeed was not true");
        }
        incompatibilities(new SchemaDiff(table, Baselines.definitionOf(end)))
                .findFirst()
                .ifPresent(change -> {
                    throw new UnsupportedTableException(refusal + change + " by version " + end.getVersion()
                            + ". Read the versions before and after that apart");
                });
    }

    private static Stream<String> incompatibilities(SchemaDiff diff) {
        boolean samePartitions =
                diff.before().partitionKeys().equals(diff.after().partitionKeys());
        return Stream.of(
                        diff.dropped().map(field -> field + " is dropped"),
                        diff.kept().filter(SchemaDiff.Kept::isRenamed).map(kept -> kept.before() + " is renamed"),
                        diff.typeChanges().map(SchemaDiff.TypeChange::toString),
                        diff.kept().filter(SchemaDiff.Kept::forbidsNulls).map(kept -> kept.after() + " forbids nulls"),
                        diff.added()
                                .filter(field -> !field.field().isNullable())
                                .map(field -> field + " is added as NOT NULL"),
                        samePartitions ? Stream.<String>empty() : Stream.of("the partition columns change"))
                .flatMap(Function.identity());
    }

    private final class FeedBatches implements Batches<ChangeFile> {
        private final CommitCursor commits = new CommitCursor(log, start);
        private final LiveFiles live = new LiveFiles(log);
        private @Nullable CommitContent commit;
        private Iterator<ChangeFile> files = Collections.emptyIterator();

        @Override
        public @Nullable List<ChangeFile> next() {
            if (files.hasNext()) {
                return List.of(files.next());
            }
            CommitContent previous = commit;
            if (previous != null && previous.version() < end.getVersion()) {
                live.movePast(previous);
            }
            close();
            if (previous != null && previous.version() == end.getVersion()) {
                return null;
            }
            CommitContent read = commits.nextKnown();
            commit = read;
            if (previous != null && previous.definition() != read.definition()) {
                check(read.version(), read.definition());
            }
            files = new CommitFeed(read, commits.timeOf(read), live).files().iterator();
            return List.of();
        }

        @Override
        public void close() {
            if (commit != null) {
                commit.close();
            }
        }
    }
}

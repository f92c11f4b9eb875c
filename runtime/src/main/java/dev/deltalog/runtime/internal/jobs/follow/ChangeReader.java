package dev.deltalog.runtime.internal.jobs.follow;

import dev.deltalog.model.DeltaLogException;
import dev.deltalog.runtime.DeltaLog;
import dev.deltalog.runtime.Snapshot;
import dev.deltalog.runtime.follow.ChangeBatch;
import dev.deltalog.runtime.follow.FileChange;
import dev.deltalog.runtime.follow.FollowOffset;
import dev.deltalog.runtime.internal.io.SpillFile;
import dev.deltalog.runtime.internal.table.DeltaLogImpl;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Fills batches from an offset on. After a failure it is out of step with the offset, and must be replaced. */
final class ChangeReader implements AutoCloseable {
    record Limits(int files, long bytes, int versions) {}

    private final DeltaLog log;
    private final ChangeSelection selection;
    private FollowOffset offset;
    private @Nullable VersionHeader reached;
    private @Nullable CommitCursor commits;
    private @Nullable OpenVersion open;
    private boolean failed;

    ChangeReader(DeltaLog log, FollowOffset offset, ChangeSelection selection) {
        this.log = log;
        this.offset = offset;
        this.selection = selection;
    }

    /** Whether the last batch was cut short by a failure, which the next reader will meet again if it lasts. */
    boolean hasFailed() {
        return failed;
    }

    ChangeBatch next(Limits limits) {
        Filling batch = new Filling(limits);
        try {
            batch.fill();
        } catch (DeltaLogException e) {
            if (batch.changes.isEmpty()) {
                throw e;
            }
            failed = true;
        }
        if (reached == null) {
            reached = VersionHeader.of(Objects.requireNonNull(commits).baseline());
        }
        return ChangeBatch.builder()
                .changes(batch.changes)
                .nextOffset(offset)
                .snapshot(batch.isSnapshot)
                .version(reached.version())
                .timestamp(reached.timestamp())
                .protocol(reached.definition().protocol())
                .metadata(reached.definition().metadata())
                .build();
    }

    private OpenVersion openSnapshot() {
        Snapshot snapshot = Baselines.forOffset(log, offset);
        SpillFile spill = SpillFile.forActions(DeltaLogImpl.tableOf(log).budget());
        return releasingOnFailure(
                spill::close,
                () -> new OpenVersion(
                        VersionHeader.of(snapshot),
                        offset,
                        selection.inSnapshot(snapshot),
                        ChangeOrder.ofSnapshot(snapshot, spill),
                        spill::close));
    }

    private @Nullable OpenVersion openCommit(boolean refreshes) {
        if (commits == null) {
            commits = new CommitCursor(log, offset);
        } else if (refreshes) {
            commits.refresh();
        }
        CommitCursor cursor = commits;
        CommitContent commit = cursor.next();
        if (commit == null) {
            return null;
        }
        return releasingOnFailure(
                commit::close,
                () -> new OpenVersion(
                        new VersionHeader(commit.version(), Optional.of(cursor.timeOf(commit)), commit.definition()),
                        offset,
                        selection.inCommit(commit, log),
                        commit.changes(),
                        commit::close));
    }

    private static OpenVersion releasingOnFailure(Runnable release, Supplier<OpenVersion> opening) {
        try {
            return opening.get();
        } catch (RuntimeException e) {
            release.run();
            throw e;
        }
    }

    @Override
    public void close() {
        if (open != null) {
            open.close();
            open = null;
        }
    }

    /** One batch in the making. The reader's offset is always the one after its last change. */
    private final class Filling {
        private final Limits limits;
        private final List<FileChange> changes = new ArrayList<>();
        private long bytes;
        private int versions;
        private boolean isSnapshot;

        Filling(Limits limits) {
            this.limits = limits;
        }

        void fill() {
            boolean isFirstRead = true;
            while (changes.size() < limits.files() && versions < limits.versions() && !isSnapshot) {
                if (open == null) {
                    open = offset.isInSnapshot() ? openSnapshot() : openCommit(isFirstRead);
                    isFirstRead = false;
                }
                if (open == null || !admits(open.header()) || !takeAll(open)) {
                    return;
                }
                close();
            }
        }

        private boolean admits(VersionHeader next) {
            return changes.isEmpty() || next.hasSameDefinition(Objects.requireNonNull(reached));
        }

        /** Returns whether the version is used up. */
        private boolean takeAll(OpenVersion version) {
            int before = changes.size();
            for (FileChange change; (change = version.peek()) != null; ) {
                if (!changes.isEmpty()
                        && (changes.size() == limits.files() || change.sizeInBytes() > limits.bytes() - bytes)) {
                    return false;
                }
                version.advance();
                moveTo(version);
                changes.add(change);
                bytes += change.sizeInBytes();
                isSnapshot = version.isSnapshot();
            }
            moveTo(version);
            versions += changes.size() > before ? 1 : 0;
            return true;
        }

        private void moveTo(OpenVersion version) {
            offset = version.offset();
            reached = version.header();
        }
    }
}

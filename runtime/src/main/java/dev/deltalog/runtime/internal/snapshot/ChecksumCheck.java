package dev.deltalog.runtime.internal.snapshot;

import dev.deltalog.model.AddFile;
import dev.deltalog.model.FileAction;
import dev.deltalog.model.SingleAction;
import dev.deltalog.model.VersionChecksum;
import dev.deltalog.runtime.CorruptLogException;
import dev.deltalog.runtime.internal.checksum.ChecksumFiles;
import dev.deltalog.runtime.internal.checksum.FileSums;
import dev.deltalog.runtime.internal.checksum.SegmentChecksum;
import dev.deltalog.runtime.internal.io.StoredFile;
import dev.deltalog.runtime.internal.io.concurrent.Batches;
import dev.deltalog.runtime.internal.io.concurrent.Cursors;
import dev.deltalog.runtime.internal.io.concurrent.Source;
import dev.deltalog.runtime.internal.log.CommitFile;
import dev.deltalog.runtime.internal.log.ListedChecksum;
import dev.deltalog.runtime.internal.log.LogSegment;
import dev.deltalog.runtime.internal.log.TableContext;
import dev.deltalog.runtime.internal.text.Log;
import java.util.Iterator;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Holds a segment against each of its checksums. A commit that lost whole lines still parses, and only a checksum shows that.
 * The newest is not enough, because a writer may have counted it from the damaged log. What has passed is not checked again.
 * Thread-safe.
 */
final class ChecksumCheck {
    /**
     * The versions up to which the checksums have passed, as to the files and as to the rest.
     *
     * @param excess the harmless excess of the checksum of version {@code files}
     */
    private record Passed(long files, FileSums excess, long nonFileState) {}

    private final TableContext table;
    private final SegmentChecksum newest;
    private volatile Passed passed;
    private volatile boolean commitsAddUp;

    ChecksumCheck(TableContext table, LogSegment segment) {
        this(table, segment, new Passed(-1, FileSums.ZERO, -1));
    }

    private ChecksumCheck(TableContext table, LogSegment segment, Passed passed) {
        this.table = table;
        this.newest = new SegmentChecksum(table, segment);
        this.passed = passed;
    }

    /** The check of a later version. A new checkpoint is read in place of what has passed, so it starts afresh. */
    ChecksumCheck extended(LogSegment from, LogSegment next) {
        return Objects.equals(from.checkpoint(), next.checkpoint())
                        && next.commitFiles().stream().noneMatch(CommitFile::isCompaction)
                ? new ChecksumCheck(table, next, passed)
                : new ChecksumCheck(table, next);
    }

    SegmentChecksum newest() {
        return newest;
    }

    boolean hasPassed(LogSegment segment) {
        Passed now = passed;
        return segment.checksums().stream()
                .allMatch(listed -> listed.version() <= Math.min(now.files(), now.nonFileState()));
    }

    /** Whether a replay of the files has anything left to check. */
    boolean needsFiles(LogSegment segment) {
        return !segment.checksums().isEmpty()
                && !comparable(segment, passed.files()).isEmpty();
    }

    /** The live files. The cursor fails at its end if they show damage, unless the options say to read anyway. */
    Batches<AddFile> checking(ReplayPlan plan, FileSelection<AddFile> selection) {
        if (selection.filter() != null) {
            return Cursors.atEnd(new FileReplay<>(table, plan, selection, false), () -> ifCheap(plan.current()));
        }
        if (!needsFiles(plan.segment())) {
            return new FileReplay<>(table, plan, selection, false);
        }
        FileReplay<AddFile> replay = new FileReplay<>(table, plan, selection, true);
        return Cursors.atEnd(replay, () -> afterRead(plan.current(), replay.count()));
    }

    /** For a read of all the files that cannot count them itself. */
    void byReplay(ReplayPlan plan) {
        if (needsFiles(plan.segment())) {
            FileCount count = FileCount.of(table, plan);
            afterRead(plan.current(), count);
        }
    }

    /** For a read that skips files. It checks only if the commits are in memory. */
    void ifCheap(ReplayPlan plan) {
        if (plan.commits().isInMemory()) {
            byCommits(plan);
        }
    }

    /** Reads the checkpoint's files only if the commits do not add up to the newest checksum. */
    void byCommits(ReplayPlan plan) {
        List<ListedChecksum> all = comparable(plan.segment(), -1);
        boolean fromStart = plan.segment().checkpoint() == null;
        if (commitsAddUp || !needsFiles(plan.segment()) || (all.size() == 1 && !fromStart)) {
            return;
        }
        ListedChecksum last = all.get(all.size() - 1);
        Optional<VersionChecksum> before = fromStart ? Optional.empty() : newest.contentOf(all.get(0));
        Optional<VersionChecksum> after = newest.contentOf(last);
        try (Stream<FileAction> actions = Cursors.stream(plan.commits()
                        .after(fromStart ? -1 : all.get(0).version())
                        .read(reader -> reader.commitFile().lastVersion() > last.version()
                                ? Cursors.<SingleAction>of(List.of())
                                : reader.retains() ? Cursors.of(reader.readAll()) : reader.stream()))
                .flatMap(line -> line.unwrap() instanceof FileAction file ? Stream.of(file) : Stream.empty())) {
            commitsAddUp = after.isPresent()
                    && (fromStart || before.isPresent())
                    && FileSums.addUp(before, actions, after.get());
        }
        if (!commitsAddUp) {
            byReplay(plan);
        }
    }

    /**
     * Fails on damage, whatever the options say, and also if the store cannot give a checksum.
     *
     * @param counted spares a replay, if the caller has just made one
     */
    void require(ReplayPlan plan, @Nullable FileCount counted) {
        FileCount count = counted == null && needsFiles(plan.segment()) ? FileCount.of(table, plan) : counted;
        compare(plan.current(), count, true, true, (file, message) -> {
            throw new CorruptLogException(message);
        });
        List<ListedChecksum> all = plan.segment().checksums();
        ListedChecksum last = all.isEmpty() ? null : all.get(all.size() - 1);
        if (last != null && !comparable(plan.current().segment(), -1).contains(last)) {
            // A compaction hides its version.
            TableState.at(table, last.version()).checkAgainstChecksum();
        }
    }

    private void afterRead(ReplayPlan plan, FileCount count) {
        // The rest of the state would cost a second read of large commits, which only a changed commit file is worth.
        boolean withState = plan.commits().isInMemory()
                || plan.segment().checksums().stream().anyMatch(ListedChecksum::isOlderThanCommit);
        compare(plan, count, withState, table.options().hasStrictChecksums(), (file, message) -> {
            if (table.options().hasStrictChecksums()) {
                throw new CorruptLogException(
                        message
                                + ". To read the table anyway, use --ignore-checksums or DeltaLogOptions.withStrictChecksums(false)");
            }
            table.reporter().passedOver(file.path(), message);
            Log.of(ChecksumCheck.class).warn("{}. Reading anyway", message);
        });
    }

    /** Gives the oldest disagreement that is damage to the consumer. */
    private void compare(
            ReplayPlan plan,
            @Nullable FileCount count,
            boolean withState,
            boolean mustRead,
            BiConsumer<StoredFile, String> found) {
        Passed start = passed;
        long after = Math.min(
                count == null ? Long.MAX_VALUE : start.files(), withState ? start.nonFileState() : Long.MAX_VALUE);
        List<ListedChecksum> pending = comparable(plan.segment(), after);
        if (pending.isEmpty()) {
            return;
        }
        FileComparison files = count == null ? null : new FileComparison(count, start.files(), start.excess());
        EarlierRepeats earlier = new EarlierRepeats(table, plan.segment());
        NonFileComparison rest = withState ? NonFileComparison.of(plan) : null;
        boolean allRead = true;
        try (Batches<Optional<VersionChecksum>> contents = table.workers()
                .inOrder(pending.stream()
                        .map(listed -> new Source<Optional<VersionChecksum>>(
                                4 * listed.file().size(), () -> Cursors.of(List.of(newest.contentOf(listed)))))
                        .toList())) {
            Iterator<Optional<VersionChecksum>> each = Cursors.stream(contents).iterator();
            for (ListedChecksum listed : pending) {
                long version = listed.version();
                VersionChecksum checksum = each.next()
                        .or(() -> mustRead ? ChecksumFiles.readUnlessMalformed(table, version) : Optional.empty())
                        .orElse(null);
                if (checksum == null) {
                    allRead &= mustRead;
                    continue;
                }
                Optional<String> difference = (files == null || version <= start.files()
                                ? Optional.<String>empty()
                                : files.difference(version, checksum, excess -> earlier.explain(version, excess)))
                        .or(() -> rest == null ? Optional.empty() : rest.difference(version, checksum));
                if (difference.isPresent() && ChecksumFiles.isEvidence(table, listed, checksum)) {
                    newest.distrust();
                    found.accept(
                            listed.file(),
                            "The checksum " + listed.file() + " " + difference.get()
                                    + ". A log file was truncated or changed, or the checksum is wrong. Run 'deltalog verify', and restore"
                                    + " the damaged file. If the log is right, 'deltalog repair --apply --force' replaces the checksum");
                    return;
                }
                if (version == newest.version()
                        && (difference.isPresent()
                                || (files != null && files.excess().files() != 0))) {
                    newest.distrust();
                }
            }
        }
        if (allRead) {
            long last = pending.get(pending.size() - 1).version();
            passed = new Passed(
                    files == null ? start.files() : last,
                    files == null ? start.excess() : files.excess(),
                    withState ? last : start.nonFileState());
        }
    }

    /** The checksums after a version, apart from those of versions that a compaction hides. */
    private static List<ListedChecksum> comparable(LogSegment segment, long after) {
        List<CommitFile> compactions =
                segment.commitFiles().stream().filter(CommitFile::isCompaction).toList();
        return segment.checksums().stream()
                .filter(listed -> listed.version() > after
                        && compactions.stream()
                                .noneMatch(file -> file.firstVersion() <= listed.version()
                                        && listed.version() < file.lastVersion()))
                .toList();
    }
}

package dev.deltalog.runtime.internal.snapshot;

import dev.deltalog.runtime.CorruptLogException;
import dev.deltalog.runtime.internal.checkpoint.CheckpointSlice;
import dev.deltalog.runtime.internal.checkpoint.OpenCheckpoint;
import dev.deltalog.runtime.internal.checksum.ChecksumFiles;
import dev.deltalog.runtime.internal.io.concurrent.Lazy;
import dev.deltalog.runtime.internal.log.ListedCheckpoint;
import dev.deltalog.runtime.internal.log.Listings;
import dev.deltalog.runtime.internal.log.LogListing;
import dev.deltalog.runtime.internal.log.LogSegment;
import dev.deltalog.runtime.internal.log.Segments;
import dev.deltalog.runtime.internal.log.TableContext;
import dev.deltalog.runtime.internal.log.UnusableFiles;
import dev.deltalog.runtime.internal.skipping.FileFilter;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * A log segment together with the readers of its files. If the checkpoint turns out to be damaged, the plan is replaced
 * by one that does without it.
 */
final class ReplayPlan {
    private final TableContext table;
    private final LogSegment segment;
    private final UnusableFiles unusable;
    private final CommitRange commits;
    private final @Nullable Lazy<OpenCheckpoint> checkpoint;
    private final @Nullable TableIdentity identity;
    private volatile @Nullable ReplayPlan successor;

    private ReplayPlan(
            TableContext table,
            LogSegment segment,
            UnusableFiles unusable,
            CommitRange commits,
            @Nullable Lazy<OpenCheckpoint> checkpoint,
            @Nullable TableIdentity identity) {
        this.table = table;
        this.segment = segment;
        this.unusable = unusable;
        this.commits = commits.belongingTo(identity);
        this.identity = identity;
        this.checkpoint = checkpoint;
    }

    static ReplayPlan of(TableContext table, LogSegment segment, UnusableFiles unusable) {
        return new ReplayPlan(
                table, segment, unusable, CommitRange.of(table, segment.commitFiles()), opener(table, segment), null);
    }

    /**
     * Plans the newest version. If only a checkpoint of that version exists, it must be valid to count.
     *
     * @param listed what the caller has just listed, if anything. If it is enough, the log is not listed again.
     */
    static ReplayPlan latest(TableContext table, @Nullable LogListing listed) {
        UnusableFiles unusable = UnusableFiles.NONE;
        while (true) {
            LogListing listing = listed != null && Segments.canRebuildLatest(listed, unusable)
                    ? listed
                    : Listings.forLatest(table, unusable);
            ChecksumFiles.checkNoCommitIsLost(table, listing, Segments.latestVersion(listing, unusable));
            ReplayPlan plan = of(table, Segments.latest(table, listing, unusable), unusable);
            try {
                if (plan.segment.commit() == null && plan.checkpoint != null) {
                    plan.checkpoint.get();
                }
                return plan;
            } catch (CorruptLogException e) {
                unusable = plan.unusableWithCheckpoint(e);
            }
        }
    }

    /** Plans a later version, and reuses the files that this plan has opened and decoded. */
    ReplayPlan extendedTo(LogSegment next, CommitRange newCommits) {
        ListedCheckpoint current = segment.checkpoint();
        boolean sameCheckpoint = current != null && current.equals(next.checkpoint());
        return new ReplayPlan(
                table,
                next,
                unusable,
                CommitRange.of(table, next.commitFiles(), commits, newCommits),
                sameCheckpoint ? checkpoint : opener(table, next),
                null);
    }

    /** Returns a copy that checks that the table has not been recreated before it reads from the store again. */
    ReplayPlan belongingTo(@Nullable TableIdentity owner) {
        return new ReplayPlan(table, segment, unusable, commits, checkpoint, owner);
    }

    /** Returns the current plan. If that needs the store, it fails if the table was dropped and recreated. */
    ReplayPlan checked() {
        ReplayPlan plan = current();
        if (identity != null && (plan.checkpoint != null || !plan.commits.isInMemory())) {
            identity.check();
        }
        return plan;
    }

    /** This plan, or the one that has replaced it. */
    ReplayPlan current() {
        ReplayPlan next = successor;
        return next == null ? this : next.current();
    }

    LogSegment segment() {
        return segment;
    }

    UnusableFiles unusable() {
        return unusable;
    }

    CommitRange commits() {
        return commits;
    }

    /** Returns the first plan that can open its checkpoint and the sidecars that the filter needs, or that has no checkpoint. */
    ReplayPlan readyForFiles(@Nullable FileFilter filter) {
        ReplayPlan plan = current();
        while (plan.checkpoint != null
                && plan.tryCheckpoint(open -> open.slices(filter)).isEmpty()) {
            plan = plan.current();
        }
        return plan;
    }

    /** The slices that may have a file for the filter. The files of the others are counted as skipped. */
    List<CheckpointSlice> slices(@Nullable FileFilter filter) {
        if (checkpoint != null && filter != null && table.reporter().isOn()) {
            checkpoint.get().countSkipped(filter);
        }
        return checkpoint == null ? List.of() : checkpoint.get().slices(filter);
    }

    /**
     * Reads from the checkpoint. The result is empty if there is none or if it is damaged. After damage,
     * {@link #current} returns the replacement plan.
     */
    <T> Optional<T> tryCheckpoint(Function<OpenCheckpoint, T> read) {
        try {
            return checkpoint == null ? Optional.empty() : Optional.of(read.apply(checkpoint.get()));
        } catch (CorruptLogException e) {
            abandonCheckpoint(e);
            return Optional.empty();
        }
    }

    /** Replaces this plan with one that ignores its checkpoint. Fails if the rest of the log is not enough. */
    void abandonCheckpoint(CorruptLogException cause) {
        UnusableFiles more = unusableWithCheckpoint(cause);
        LogSegment chosenAgain = Segments.at(table, segment.version(), more);
        if (identity != null) {
            identity.check();
        }
        successor = of(table, chosenAgain, more).belongingTo(identity);
    }

    private UnusableFiles unusableWithCheckpoint(CorruptLogException cause) {
        ListedCheckpoint damaged = segment.checkpoint();
        if (damaged == null) {
            throw cause;
        }
        return unusable.and(table, damaged.firstFile(), cause);
    }

    private static @Nullable Lazy<OpenCheckpoint> opener(TableContext table, LogSegment segment) {
        ListedCheckpoint listed = segment.checkpoint();
        return listed == null ? null : new Lazy<>(() -> OpenCheckpoint.open(table, listed));
    }
}

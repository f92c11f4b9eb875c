package dev.deltalog.runtime.internal.snapshot;

import dev.deltalog.runtime.CorruptLogException;
import dev.deltalog.runtime.internal.checkpoint.CheckpointPiece;
import dev.deltalog.runtime.internal.checkpoint.OpenCheckpoint;
import dev.deltalog.runtime.internal.checksum.ChecksumFiles;
import dev.deltalog.runtime.internal.io.concurrent.Lazy;
import dev.deltalog.runtime.internal.log.ListedCheckpoint;
import dev.deltalog.runtime.internal.log.LogListing;
import dev.deltalog.runtime.internal.log.LogSegment;
import dev.deltalog.runtime.internal.log.Segments;
import dev.deltalog.runtime.internal.log.TableContext;
import dev.deltalog.runtime.internal.log.UnusableFiles;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** One way to rebuild a version: a segment with its readers. If its checkpoint proves damaged, another plan follows. */
final class ReplayPlan {
    private final TableContext table;
    private final LogSegment segment;
    private final UnusableFiles passedOver;
    private final CommitRange tail;
    private final @Nullable Lazy<OpenCheckpoint> checkpoint;
    private final @Nullable TableIdentity identity;
    private volatile @Nullable ReplayPlan successor;

    private ReplayPlan(
            TableContext table,
            LogSegment segment,
            UnusableFiles passedOver,
            CommitRange tail,
            @Nullable Lazy<OpenCheckpoint> checkpoint,
            @Nullable TableIdentity identity) {
        this.table = table;
        this.segment = segment;
        this.passedOver = passedOver;
        this.tail = tail.belongingTo(identity);
        this.identity = identity;
        this.checkpoint = checkpoint;
    }

    static ReplayPlan of(TableContext table, LogSegment segment, UnusableFiles passedOver) {
        return new ReplayPlan(
                table, segment, passedOver, CommitRange.of(table, segment.deltas()), opener(table, segment), null);
    }

    /** A plan for the newest version. A checkpoint without its commit sets that version only if it is sound. */
    static ReplayPlan latest(TableContext table) {
        UnusableFiles passedOver = UnusableFiles.NONE;
        while (true) {
            LogListing listing = Segments.listFor(table, Long.MAX_VALUE, passedOver);
            ChecksumFiles.checkNoCommitIsLost(table, listing, Segments.latestVersion(listing, passedOver));
            ReplayPlan plan = of(table, Segments.latest(table, listing, passedOver), passedOver);
            try {
                if (plan.segment.commit() == null && plan.checkpoint != null) {
                    plan.checkpoint.get();
                }
                return plan;
            } catch (CorruptLogException e) {
                passedOver = plan.passingOverCheckpoint(e);
            }
        }
    }

    /** The plan for a later version, keeping what has been opened and decoded. */
    ReplayPlan extendedTo(LogSegment next, CommitRange newCommits) {
        ListedCheckpoint current = segment.checkpoint();
        boolean sameCheckpoint = current != null && current.equals(next.checkpoint());
        return new ReplayPlan(
                table,
                next,
                passedOver,
                CommitRange.of(table, next.deltas(), tail, newCommits),
                sameCheckpoint ? checkpoint : opener(table, next),
                null);
    }

    /** The same plan, which checks that the table is still this one before it goes back to the store. */
    ReplayPlan belongingTo(@Nullable TableIdentity owner) {
        return new ReplayPlan(table, segment, passedOver, tail, checkpoint, owner);
    }

    /** The plan to read now. Fails if the table was dropped and made again. */
    ReplayPlan checked() {
        ReplayPlan plan = current();
        if (identity != null && (plan.checkpoint != null || !plan.tail.isInMemory())) {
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

    UnusableFiles passedOver() {
        return passedOver;
    }

    CommitRange tail() {
        return tail;
    }

    /** A plan whose checkpoint, if it has one, opens together with its sidecars. */
    ReplayPlan readyForFiles() {
        ReplayPlan plan = current();
        while (plan.checkpoint != null
                && plan.tryCheckpoint(OpenCheckpoint::pieces).isEmpty()) {
            plan = plan.current();
        }
        return plan;
    }

    List<CheckpointPiece> pieces() {
        return checkpoint == null ? List.of() : checkpoint.get().pieces();
    }

    /** Reads from the checkpoint. Empty if there is none, or if it is damaged and {@link #current} has moved on. */
    <T> Optional<T> tryCheckpoint(Function<OpenCheckpoint, T> read) {
        try {
            return checkpoint == null ? Optional.empty() : Optional.of(read.apply(checkpoint.get()));
        } catch (CorruptLogException e) {
            abandonCheckpoint(e);
            return Optional.empty();
        }
    }

    /** Moves on to a plan without this checkpoint, or throws if the rest of the log does not suffice. */
    void abandonCheckpoint(CorruptLogException cause) {
        UnusableFiles more = passingOverCheckpoint(cause);
        LogSegment chosenAgain = Segments.at(table, segment.version(), more);
        if (identity != null) {
            identity.check();
        }
        successor = of(table, chosenAgain, more).belongingTo(identity);
    }

    private UnusableFiles passingOverCheckpoint(CorruptLogException cause) {
        ListedCheckpoint damaged = segment.checkpoint();
        if (damaged == null) {
            throw cause;
        }
        return passedOver.and(damaged.firstFile(), cause);
    }

    private static @Nullable Lazy<OpenCheckpoint> opener(TableContext table, LogSegment segment) {
        ListedCheckpoint listed = segment.checkpoint();
        return listed == null ? null : new Lazy<>(() -> OpenCheckpoint.open(table, listed));
    }
}

package dev.deltalog.runtime.internal.replay;

import dev.deltalog.runtime.CorruptLogException;
import dev.deltalog.runtime.internal.checkpoint.CheckpointPiece;
import dev.deltalog.runtime.internal.checkpoint.OpenCheckpoint;
import dev.deltalog.runtime.internal.concurrent.Lazy;
import dev.deltalog.runtime.internal.segment.Checkpoint;
import dev.deltalog.runtime.internal.segment.LogSegment;
import dev.deltalog.runtime.internal.segment.PassedOver;
import dev.deltalog.runtime.internal.segment.Segments;
import dev.deltalog.runtime.internal.segment.Table;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** One way to rebuild a version: a segment with its readers. If its checkpoint proves damaged, another plan follows. */
final class ReplayPlan {
    private final Table table;
    private final LogSegment segment;
    private final PassedOver passedOver;
    private final Tail tail;
    private final @Nullable Lazy<OpenCheckpoint> checkpoint;
    private volatile @Nullable ReplayPlan successor;

    private ReplayPlan(
            Table table,
            LogSegment segment,
            PassedOver passedOver,
            Tail tail,
            @Nullable Lazy<OpenCheckpoint> checkpoint) {
        this.table = table;
        this.segment = segment;
        this.passedOver = passedOver;
        this.tail = tail;
        this.checkpoint = checkpoint;
    }

    static ReplayPlan of(Table table, LogSegment segment, PassedOver passedOver) {
        return new ReplayPlan(table, segment, passedOver, Tail.of(table, segment.deltas()), opener(table, segment));
    }

    /** A plan for the newest version. A checkpoint without its commit sets that version only if it is sound. */
    static ReplayPlan latest(Table table) {
        PassedOver passedOver = PassedOver.NONE;
        while (true) {
            ReplayPlan plan = of(table, Segments.latest(table, passedOver), passedOver);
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
    ReplayPlan extendedTo(LogSegment next, Tail newCommits) {
        Checkpoint current = segment.checkpoint();
        boolean sameCheckpoint = current != null && current.equals(next.checkpoint());
        return new ReplayPlan(
                table,
                next,
                passedOver,
                Tail.of(table, next.deltas(), tail, newCommits),
                sameCheckpoint ? checkpoint : opener(table, next));
    }

    /** This plan, or the one that has replaced it. */
    ReplayPlan current() {
        ReplayPlan next = successor;
        return next == null ? this : next.current();
    }

    LogSegment segment() {
        return segment;
    }

    PassedOver passedOver() {
        return passedOver;
    }

    Tail tail() {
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
        PassedOver more = passingOverCheckpoint(cause);
        successor = of(table, Segments.at(table, segment.version(), more), more);
    }

    private PassedOver passingOverCheckpoint(CorruptLogException cause) {
        Checkpoint damaged = segment.checkpoint();
        if (damaged == null) {
            throw cause;
        }
        return passedOver.and(damaged.firstFile(), cause);
    }

    private static @Nullable Lazy<OpenCheckpoint> opener(Table table, LogSegment segment) {
        Checkpoint listed = segment.checkpoint();
        return listed == null ? null : new Lazy<>(() -> OpenCheckpoint.open(table, listed));
    }
}

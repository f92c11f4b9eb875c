package dev.deltalog.runtime.internal.skipping;

import dev.deltalog.model.types.DataType;
import dev.deltalog.model.types.PrimitiveType;
import dev.deltalog.runtime.internal.stats.TypedValues;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.zone.ZoneOffsetTransition;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Converts between the values of time columns and what a clock on the wall shows. The log does not record its writers' zone,
 * so unless the caller gives one, every conversion allows for any zone.
 */
record WallClock(@Nullable ZoneId zone) {
    boolean isKnown() {
        return zone != null;
    }

    /** The instant of a literal without a zone, which is in UTC by default. */
    Instant literal(LocalDateTime time) {
        return time.atZone(zone == null ? ZoneOffset.UTC : zone).toInstant();
    }

    /** What the clock shows at a literal's instant. */
    LocalDateTime literal(Instant instant) {
        return LocalDateTime.ofInstant(instant, zone == null ? ZoneOffset.UTC : zone);
    }

    /** The instants that a partition value without a zone may mean. Like Spark, it takes the first of a repeated hour. */
    Range partitionValue(LocalDateTime time) {
        return zone == null ? during(time, time, PrimitiveType.TIMESTAMP) : Range.of(literal(time));
    }

    /** The same range, with {@code LocalDateTime} bounds that hold whatever the clock shows within it. */
    Range shown(Range times) {
        if (times.low() instanceof Instant low && low.equals(times.high()) && zone != null) {
            return times.withBounds(literal(low), literal(low));
        }
        return times.withBounds(
                times.low() == null ? null : lowestShown(times.low(), times.high()),
                times.high() == null ? null : highestShown(times.low(), times.high()));
    }

    /** The values of the type at which the clock shows a time from the first to the last. */
    Range during(LocalDateTime first, LocalDateTime last, DataType type) {
        if (TypedValues.isInstant(type)) {
            return Range.between(
                    first.toInstant(Collections.min(offsets(first))), last.toInstant(Collections.max(offsets(last))));
        }
        return type == PrimitiveType.DATE
                ? Range.between(first.toLocalDate(), last.toLocalDate())
                : Range.between(first, last);
    }

    /** Truncating to a time that the zone skips gives a later one. This is the time that may have been meant. */
    LocalDateTime beforeGap(LocalDateTime start) {
        ZoneOffsetTransition last = zone == null
                ? null
                : zone.getRules().previousTransition(literal(start).plusNanos(1));
        return last != null
                        && last.isGap()
                        && start.isBefore(last.getDateTimeAfter().plus(last.getDuration()))
                ? start.minus(last.getDuration())
                : start;
    }

    /** Offsets sort from east to west, so the least of these gives the earliest instant. */
    private List<ZoneOffset> offsets(LocalDateTime time) {
        if (zone == null) {
            return List.of(ZoneOffset.MAX, ZoneOffset.MIN);
        }
        ZoneOffsetTransition change = zone.getRules().getTransition(time);
        return change == null
                ? List.of(zone.getRules().getOffset(time))
                : List.of(change.getOffsetBefore(), change.getOffsetAfter());
    }

    // If the clock is put back within a range, it may show less after that than at the range's start.
    private LocalDateTime lowestShown(Object low, @Nullable Object high) {
        if (!(low instanceof Instant start)) {
            return TypedValues.wallClock(low);
        }
        if (zone == null) {
            return LocalDateTime.ofInstant(start, ZoneOffset.MIN);
        }
        ZoneOffsetTransition next = zone.getRules().nextTransition(start);
        boolean within = next != null && !(high instanceof Instant end && end.isBefore(next.getInstant()));
        return within ? Collections.min(List.of(literal(start), next.getDateTimeAfter())) : literal(start);
    }

    private LocalDateTime highestShown(@Nullable Object low, Object high) {
        if (!(high instanceof Instant end)) {
            return TypedValues.wallClock(high);
        }
        if (zone == null) {
            return LocalDateTime.ofInstant(end, ZoneOffset.MAX);
        }
        ZoneOffsetTransition last = zone.getRules().previousTransition(end.plusNanos(1));
        boolean within = last != null && !(low instanceof Instant start && !start.isBefore(last.getInstant()));
        return within
                ? Collections.max(List.of(literal(end), last.getDateTimeBefore().minusNanos(1)))
                : literal(end);
    }
}

package dev.deltalog.runtime.internal.protocol;

import dev.deltalog.model.types.DataType;
import dev.deltalog.model.types.PrimitiveType;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.time.temporal.ChronoField;
import java.time.temporal.ChronoUnit;
import java.time.temporal.TemporalAccessor;
import java.util.Locale;
import java.util.Optional;

/** The fraction of a second that a timestamp type keeps. */
public enum TimePrecision {
    MICROSECOND(6, 1_000),
    NANOSECOND(9, 1);

    private static final int NANOS_PER_SECOND = 1_000_000_000;

    private final int digits;
    private final int nanosPerTick;

    TimePrecision(int digits, int nanosPerTick) {
        this.digits = digits;
        this.nanosPerTick = nanosPerTick;
    }

    /** The type must be a timestamp. */
    public static TimePrecision of(DataType type) {
        ChronoUnit unit = ((PrimitiveType) type).timeUnit().orElseThrow();
        return switch (unit) {
            case MICROS -> MICROSECOND;
            case NANOS -> NANOSECOND;
            default -> throw new IllegalArgumentException(type + " counts in " + unit + ", which TimePrecision lacks");
        };
    }

    /** Whether this is a timestamp type that the formats which count microseconds cannot hold. */
    public static boolean exceedsMicroseconds(DataType type) {
        return type instanceof PrimitiveType primitive && primitive.timeUnit().isPresent() && of(type) != MICROSECOND;
    }

    public int digits() {
        return digits;
    }

    /** Why the time has no exact 64-bit count, if that is so, as the end of a sentence about it. */
    public Optional<String> fault(Object time) {
        if (isFiner(time)) {
            return Optional.of("is finer than a " + this);
        }
        try {
            ticks(time);
            return Optional.empty();
        } catch (ArithmeticException overflow) {
            return Optional.of("is beyond a 64-bit count of " + this + "s");
        }
    }

    public boolean isFiner(Object time) {
        return nanos(time) % nanosPerTick != 0;
    }

    /** The point and all the digits after it. */
    public String fraction(Object time) {
        return "." + Integer.toString(NANOS_PER_SECOND + nanos(time)).substring(1, 1 + digits);
    }

    /**
     * The count since 1970 of an {@code Instant} or a {@code LocalDateTime}.
     *
     * @throws ArithmeticException if it takes more than 64 bits
     */
    public long ticks(Object time) {
        long seconds = time instanceof LocalDateTime local
                ? local.toEpochSecond(ZoneOffset.UTC)
                : ((Instant) time).getEpochSecond();
        int perSecond = NANOS_PER_SECOND / nanosPerTick;
        // The start of the earliest second is out of range, though its end is not.
        int borrowed = seconds < 0 ? 1 : 0;
        return Math.addExact(
                Math.multiplyExact(seconds + borrowed, perSecond), nanos(time) / nanosPerTick - borrowed * perSecond);
    }

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT);
    }

    private static int nanos(Object time) {
        return ((TemporalAccessor) time).get(ChronoField.NANO_OF_SECOND);
    }
}

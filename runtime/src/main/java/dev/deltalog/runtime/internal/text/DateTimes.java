package dev.deltalog.runtime.internal.text;

import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.temporal.Temporal;
import org.jspecify.annotations.Nullable;

/**
 * Parses every spelling of a date or a time that logs and queries use. It runs once per file in a scan, where
 * {@code DateTimeFormatter} would cost more than the rest of the file's statistics.
 */
public final class DateTimes {
    // Beyond any 64-bit count of microseconds, and far from where java.time overflows.
    private static final int MAX_YEAR = 999_999;
    private static final Instant EARLIEST =
            LocalDate.of(-MAX_YEAR, 1, 1).atStartOfDay().toInstant(ZoneOffset.UTC);
    private static final Instant LATEST =
            LocalDate.of(MAX_YEAR, 12, 31).atTime(LocalTime.MAX).toInstant(ZoneOffset.UTC);
    private static final int NANO_DIGITS = 9;

    private final String text;
    private int position;
    private boolean malformed;

    private DateTimes(String text) {
        this.text = text;
    }

    /** Reads {@code year-month-day}, or gives null. */
    public static @Nullable LocalDate parseDate(String text) {
        DateTimes parser = new DateTimes(text);
        LocalDate date = parser.date();
        return parser.atEnd() ? date : null;
    }

    /**
     * Reads a date, then optionally a time after {@code T} or a space, then optionally a zone.
     *
     * @return an {@code Instant} if the text has a zone, a {@code LocalDateTime} if not, and null if it is malformed
     */
    public static @Nullable Temporal parseTimestamp(String text) {
        try {
            Temporal parsed = new DateTimes(text).timestamp();
            return parsed != null && isInRange(parsed) ? parsed : null;
        } catch (DateTimeException e) {
            return null;
        }
    }

    /** Whether a {@code LocalDate}, {@code LocalDateTime} or {@code Instant} has a year of at most six digits. */
    public static boolean isInRange(Object value) {
        if (value instanceof Instant instant) {
            return !instant.isBefore(EARLIEST) && !instant.isAfter(LATEST);
        }
        int year = value instanceof LocalDate date ? date.getYear() : ((LocalDateTime) value).getYear();
        return Math.abs(year) <= MAX_YEAR;
    }

    private @Nullable Temporal timestamp() {
        LocalDate date = date();
        if (date == null || atEnd()) {
            return date == null ? null : date.atStartOfDay();
        }
        malformed = !accept('T') && !accept(' ');
        LocalDateTime local = date.atTime(time());
        if (malformed || atEnd()) {
            return malformed ? null : local;
        }
        String zone = text.substring(position).stripLeading();
        return zone.equals("Z")
                ? local.toInstant(ZoneOffset.UTC)
                : local.atZone(ZoneId.of(zone)).toInstant();
    }

    private @Nullable LocalDate date() {
        int sign = !accept('+') && accept('-') ? -1 : 1;
        int year = sign * digits(4, 6);
        int month = after('-');
        int day = after('-');
        try {
            return malformed ? null : LocalDate.of(year, month, day);
        } catch (DateTimeException e) {
            return null;
        }
    }

    private LocalTime time() {
        int hour = digits(1, 2);
        int minute = after(':');
        if (!accept(':')) {
            return LocalTime.of(hour, minute);
        }
        return LocalTime.of(hour, minute, digits(1, 2), accept('.') ? nanos() : 0);
    }

    private int nanos() {
        int start = position;
        int nanos = digits(1, NANO_DIGITS);
        for (int count = position - start; count < NANO_DIGITS; count++) {
            nanos *= 10;
        }
        return nanos;
    }

    private int after(char separator) {
        malformed |= !accept(separator);
        return digits(1, 2);
    }

    private int digits(int least, int most) {
        int start = position;
        int value = 0;
        while (position - start < most && !atEnd() && text.charAt(position) >= '0' && text.charAt(position) <= '9') {
            value = value * 10 + (text.charAt(position++) - '0');
        }
        malformed |= position - start < least;
        return value;
    }

    private boolean accept(char wanted) {
        boolean found = !atEnd() && text.charAt(position) == wanted;
        if (found) {
            position++;
        }
        return found;
    }

    private boolean atEnd() {
        return position == text.length();
    }
}

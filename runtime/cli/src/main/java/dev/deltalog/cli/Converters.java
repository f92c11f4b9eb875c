package dev.deltalog.cli;

import java.time.DateTimeException;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.OffsetDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeParseException;
import java.time.temporal.ChronoUnit;
import java.time.temporal.TemporalAccessor;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import picocli.CommandLine.ITypeConverter;
import picocli.CommandLine.TypeConversionException;

/** The option values that picocli cannot parse by itself. */
final class Converters {
    private Converters() {}

    /** A version or a limit. */
    static final class Count implements ITypeConverter<Long> {
        @Override
        public Long convert(String text) {
            try {
                long count = Long.parseLong(text);
                if (count >= 0) {
                    return count;
                }
            } catch (NumberFormatException e) {
                // The exception below covers this case too.
            }
            throw new TypeConversionException("'" + text + "' is not a whole number of 0 or more");
        }
    }

    /** A length of time, such as {@code 14d} or {@code 36 hours}. A bare "m" is refused, as it could mean months. */
    static final class Length implements ITypeConverter<Duration> {
        private static final Pattern FORM =
                Pattern.compile("(?:interval\\s+)?(\\d{1,9})\\s*(w|weeks?|d|days?|h|hours?|min|minutes?|s|seconds?)");

        @Override
        public Duration convert(String text) {
            Matcher parts = FORM.matcher(text.strip().toLowerCase(Locale.ROOT).replaceFirst("^0$", "0s"));
            if (!parts.matches()) {
                throw new TypeConversionException(
                        "'" + text + "' is not a length of time such as 2w, 14d, 36h, 30min or 10s");
            }
            long amount = Long.parseLong(parts.group(1));
            return switch (parts.group(2).charAt(0)) {
                case 'w' -> Duration.ofDays(7 * amount);
                case 'd' -> Duration.ofDays(amount);
                case 'h' -> Duration.ofHours(amount);
                case 'm' -> Duration.ofMinutes(amount);
                default -> Duration.ofSeconds(amount);
            };
        }
    }

    /** An ISO date or time, in UTC unless it has an offset; a {@link Length} ago; or the start of today or yesterday in UTC. */
    static final class Time implements ITypeConverter<Instant> {
        @Override
        public Instant convert(String text) {
            String words = text.strip().toLowerCase(Locale.ROOT).replaceFirst("\\s+ago$", "");
            if (words.equals("today") || words.equals("yesterday")) {
                return Instant.now().truncatedTo(ChronoUnit.DAYS).minus(Duration.ofDays(words.equals("today") ? 0 : 1));
            }
            if (Length.FORM.matcher(words).matches()) {
                return Instant.now().minus(new Length().convert(words));
            }
            String iso = text.strip().replace(' ', 'T');
            try {
                if (!iso.contains("T")) {
                    return LocalDate.parse(iso).atStartOfDay().toInstant(ZoneOffset.UTC);
                }
                TemporalAccessor time =
                        DateTimeFormatter.ISO_DATE_TIME.parseBest(iso, OffsetDateTime::from, LocalDateTime::from);
                return time instanceof LocalDateTime local ? local.toInstant(ZoneOffset.UTC) : Instant.from(time);
            } catch (DateTimeParseException e) {
                throw new TypeConversionException(
                        "'" + text + "' is not a time such as 2025-03-01T09:30:00Z, 24h, 30min, 7d or yesterday");
            }
        }
    }

    /** A region or an offset. Abbreviations such as CST are refused, as they are ambiguous. */
    static final class Zone implements ITypeConverter<ZoneId> {
        @Override
        public ZoneId convert(String text) {
            String typed = text.strip();
            try {
                return ZoneId.of(ZoneId.getAvailableZoneIds().stream()
                        .filter(typed::equalsIgnoreCase)
                        .findFirst()
                        .orElse(typed));
            } catch (DateTimeException e) {
                throw new TypeConversionException(
                        "'" + text + "' is not a time zone such as UTC, Europe/Berlin or +01:00");
            }
        }
    }
}

package dev.deltalog.cli;

import java.time.DateTimeException;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.Locale;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import picocli.CommandLine.ITypeConverter;
import picocli.CommandLine.TypeConversionException;

/** The option values that picocli cannot parse by itself. */
final class Converters {
    private Converters() {}

    /** A version, also as it stands after a table's name: {@code v2}. */
    static final class Version implements ITypeConverter<Long> {
        @Override
        public Long convert(String text) {
            return new Count().convert(Text.strip(text).replaceFirst("^@?[vV](?=\\d+$)", ""));
        }
    }

    /** A limit. */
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

    /** A length of time, such as {@code 14d}, {@code 36 hours} or {@code P7D}. A bare "m" is refused, as it could mean months. */
    static final class Length implements ITypeConverter<Duration> {
        private static final Pattern FORM =
                Pattern.compile("(?:interval\\s+)?(\\d{1,9})\\s*(w|weeks?|d|days?|h|hours?|min|minutes?|s|seconds?)");

        /** ISO 8601, without months and years, whose lengths vary. */
        private static final Pattern ISO =
                Pattern.compile("p(?=.)(\\d{1,9}d)?(t(?=.)(\\d{1,9}h)?(\\d{1,9}m)?(\\d{1,9}s)?)?");

        static boolean matches(String words) {
            return FORM.matcher(words).matches() || ISO.matcher(words).matches() || words.matches("p\\d{1,9}w");
        }

        @Override
        public Duration convert(String text) {
            String words = Text.strip(text).toLowerCase(Locale.ROOT);
            if (ISO.matcher(words).matches()) {
                return Duration.parse(words);
            }
            Matcher parts = FORM.matcher(words.replaceFirst("^0$", "0s").replaceFirst("^p(?=\\d+w$)", ""));
            if (!parts.matches()) {
                throw new TypeConversionException(
                        "'" + text + "' is not a length of time such as 2w, 14d, 36h, 30min, 10s or P7D");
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

    /**
     * A date, a time of today or both, in UTC unless there is an offset; milliseconds since 1970; a {@link Length} ago; now; or the
     * start of today or yesterday in UTC.
     */
    static final class Time implements ITypeConverter<Instant> {
        private static final Pattern CLOCK = Pattern.compile(
                "(?:(?<date>\\S+?)(?:t|\\s+))?(?<time>\\d\\d?:\\d\\d(?::[\\d.]+)?)\\s*(?:z|utc|gmt)?(?<offset>[+-][\\d:]+)?(?:(?<=z|[+-]\\d\\d:\\d\\d)\\[.+])?");

        static boolean isNow(String text) {
            return Text.strip(text).equalsIgnoreCase("now");
        }

        @Override
        public Instant convert(String text) {
            String words = Text.strip(text)
                    .toLowerCase(Locale.ROOT)
                    .replaceAll(Text.SPACE, " ")
                    .replaceFirst(" +ago$", "");
            if (isNow(words)) {
                return Instant.now();
            }
            if (Length.matches(words)) {
                return Instant.now().minus(new Length().convert(words));
            }
            // Fewer digits are more likely seconds, or a date.
            if (words.matches("\\d{12,13}")) {
                return Instant.ofEpochMilli(Long.parseLong(words));
            }
            try {
                Matcher clock = CLOCK.matcher(words);
                if (!clock.matches()) {
                    return day(words.replaceFirst(" +utc$", ""), ZoneOffset.UTC)
                            .atStartOfDay()
                            .toInstant(ZoneOffset.UTC);
                }
                ZoneOffset offset = ZoneOffset.of(Objects.requireNonNullElse(clock.group("offset"), "Z"));
                return day(Objects.requireNonNullElse(clock.group("date"), "today"), offset)
                        .atTime(LocalTime.parse(clock.group("time").replaceFirst("^\\d:", "0$0")))
                        .toInstant(offset);
            } catch (DateTimeException e) {
                throw new TypeConversionException(
                        "'" + text + "' is not a time such as 2025-03-01T09:30:00Z, 09:30 UTC, 24h, 7d, yesterday,"
                                + " now or milliseconds since 1970");
            }
        }

        private static LocalDate day(String word, ZoneOffset offset) {
            return switch (word) {
                case "today" -> LocalDate.now(offset);
                case "yesterday" -> LocalDate.now(offset).minusDays(1);
                default -> LocalDate.parse(word);
            };
        }
    }

    /** A number of bytes above 0, such as {@code 512MB}, {@code 1.5 GiB} or {@code 2g}. Each unit is 1,024 of the last, as in Spark. */
    static final class Size implements ITypeConverter<Long> {
        private static final Pattern FORM =
                Pattern.compile("(\\d+(?:\\.\\d+)?)" + Text.SPACE + "*(?:([kmgt])(?:i?b|i)?|b?)");

        @Override
        public Long convert(String text) {
            Matcher parts = FORM.matcher(Text.strip(text).toLowerCase(Locale.ROOT));
            if (parts.matches()) {
                int power = parts.group(2) == null ? 0 : "kmgt".indexOf(parts.group(2)) + 1;
                double bytes = Double.parseDouble(parts.group(1)) * Math.pow(1024, power);
                if (bytes >= 1 && bytes < 0x1p62) {
                    return (long) bytes;
                }
            }
            throw new TypeConversionException("'" + text + "' is not a size above 0, such as 512MB or 1.5GB");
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

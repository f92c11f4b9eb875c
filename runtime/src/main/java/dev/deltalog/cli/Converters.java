package dev.deltalog.cli;

import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeParseException;
import java.time.temporal.TemporalAccessor;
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

    /** An ISO date or time, in UTC unless it has an offset. */
    static final class Time implements ITypeConverter<Instant> {
        @Override
        public Instant convert(String text) {
            String iso = text.strip().replace(' ', 'T');
            try {
                if (!iso.contains("T")) {
                    return LocalDate.parse(iso).atStartOfDay().toInstant(ZoneOffset.UTC);
                }
                TemporalAccessor time =
                        DateTimeFormatter.ISO_DATE_TIME.parseBest(iso, OffsetDateTime::from, LocalDateTime::from);
                return time instanceof LocalDateTime local ? local.toInstant(ZoneOffset.UTC) : Instant.from(time);
            } catch (DateTimeParseException e) {
                throw new TypeConversionException("'" + text + "' is not a time such as 2025-03-01T09:30:00Z");
            }
        }
    }
}

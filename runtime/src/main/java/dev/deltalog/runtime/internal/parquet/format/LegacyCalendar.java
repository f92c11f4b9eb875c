package dev.deltalog.runtime.internal.parquet.format;

import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneOffset;
import org.apache.parquet.format.FileMetaData;
import org.apache.parquet.format.KeyValue;
import org.jspecify.annotations.Nullable;

/** Spark 2 stored early dates and times in the Julian calendar, and later versions do so on request. */
public final class LegacyCalendar {
    private static final String SPARK = "org.apache.spark.";

    /** Spark's legacy calendar and time zone rules agree with Java's from here on. */
    private static final LocalDate SAME_CALENDAR = LocalDate.of(1900, 1, 2);

    private LegacyCalendar() {}

    public static boolean isUsedBy(FileMetaData footer) {
        return footer.isSetKey_value_metadata()
                && footer.getKey_value_metadata().stream().anyMatch(entry -> isSign(entry, footer));
    }

    private static boolean isSign(KeyValue entry, FileMetaData footer) {
        String version = entry.getKey().equals(SPARK + "version") ? String.valueOf(entry.getValue()) : "";
        // Spark 3.0 kept the old calendar for INT96 alone.
        return entry.getKey().startsWith(SPARK + "legacy")
                || version.startsWith("2.")
                || (version.startsWith("3.0.")
                        && footer.getSchema().stream()
                                .anyMatch(leaf -> leaf.getType() == org.apache.parquet.format.Type.INT96));
    }

    /** Whether the value is a date or a time that such a file may hold shifted. */
    public static boolean mayShift(@Nullable Object value) {
        return (value instanceof LocalDate date && date.isBefore(SAME_CALENDAR))
                || (value instanceof Instant time
                        && time.isBefore(SAME_CALENDAR.atStartOfDay().toInstant(ZoneOffset.UTC)));
    }
}

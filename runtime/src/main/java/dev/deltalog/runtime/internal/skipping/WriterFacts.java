package dev.deltalog.runtime.internal.skipping;

import java.time.ZoneId;
import org.jspecify.annotations.Nullable;

/**
 * What a caller knows of a table's writers, and the log does not record.
 *
 * @param logNaN whether a file with a NaN logs it as the column's maximum
 * @param zone that of every time without one, in the table or in a predicate; null if it is unknown
 */
public record WriterFacts(boolean logNaN, @Nullable ZoneId zone) {
    public static final WriterFacts NONE = new WriterFacts(false, null);

    public WriterFacts loggingNaN() {
        return new WriterFacts(true, zone);
    }

    public WriterFacts inZone(ZoneId known) {
        return new WriterFacts(logNaN, known);
    }
}

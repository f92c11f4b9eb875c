package dev.deltalog.runtime.internal.stats;

import dev.deltalog.model.internal.StatsParser;
import org.jspecify.annotations.Nullable;

/**
 * One file's statistics for a chosen list of columns. A slot is an index into that list.
 *
 * <p>A bound is a {@code Boolean}, a boxed number, a {@code BigDecimal}, a {@code String}, a {@code LocalDate}, an
 * {@code Instant} or a {@code LocalDateTime}, just as it was stored. It need not be of the column's present type.
 */
public interface FileStats {
    /** Stands for a count that the statistics lack. */
    long UNKNOWN = StatsParser.UNKNOWN;

    /** The number of rows in the data file, deleted ones included. */
    long numRecords();

    long nullCount(int slot);

    @Nullable
    Object min(int slot);

    @Nullable
    Object max(int slot);
}

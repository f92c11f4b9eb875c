package dev.deltalog.runtime.internal.skipping;

import dev.deltalog.runtime.internal.stats.PartitionText;
import dev.deltalog.runtime.internal.stats.TableColumn;
import dev.deltalog.runtime.internal.stats.TypedValues;
import dev.deltalog.runtime.internal.text.DateTimes;
import java.time.LocalDateTime;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What a logged partition value says about a file's rows. */
final class PartitionRanges {
    private PartitionRanges() {}

    /** Whether the logged value settles a comparison on the column, whatever the engine's treatment of NaN. */
    static boolean isDecisive(TableColumn column, WallClock clock) {
        return isComparable(column)
                && (!TypedValues.isInstant(column.type()) || clock.isKnown())
                && !TypedValues.isFloating(column.type());
    }

    /**
     * The range of a partition column in one file. A malformed value fails, because the caller will not apply the
     * predicate to the rows, and so keeping the file could be as wrong as dropping it.
     */
    static Range of(TableColumn column, Map<String, ? extends @Nullable String> partitionValues, WallClock clock) {
        String text = PartitionText.lookUp(partitionValues, column);
        if (text == null) {
            return Range.NULL;
        }
        if (!isComparable(column)) {
            return Range.ANY_VALUE;
        }
        if (TypedValues.isInstant(column.type()) && DateTimes.parseTimestamp(text) instanceof LocalDateTime local) {
            return clock.partitionValue(local);
        }
        CharPadding padding = CharPadding.of(column);
        Object value = padding == null ? PartitionText.parse(text, column) : padding.pad(text);
        return value == null ? Range.NULL : Range.of(value);
    }

    /** Whether the order of the column's values is known here. */
    static boolean isComparable(TableColumn column) {
        return TypedValues.isOrdered(column.type()) && !column.isCollated() && !CharPadding.isTooLong(column);
    }

    /** Whether it is comparable, and not padded. */
    static boolean comparesPlainly(TableColumn column) {
        return isComparable(column) && CharPadding.of(column) == null;
    }
}

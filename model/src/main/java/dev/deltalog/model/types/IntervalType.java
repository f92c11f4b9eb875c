package dev.deltalog.model.types;

import com.esotericsoftware.kryo.DefaultSerializer;
import dev.deltalog.model.internal.kryo.KryoValues;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * A signed count of months, or of microseconds. Readers may not skip files by one, so it has no order here. A narrowed
 * spelling, such as {@code interval hour to second}, stores the same values as its {@link #canonical} type, and is written
 * back as it was read.
 */
@DefaultSerializer(KryoValues.class)
public final class IntervalType implements DataType {
    private static final long serialVersionUID = 1L;
    private static final String OPENING = "interval ";
    private static final List<String> YEAR_MONTH = List.of("year", "month");
    private static final List<String> DAY_SECOND = List.of("day", "hour", "minute", "second");

    /** A count of months. */
    public static final IntervalType YEAR_TO_MONTH = new IntervalType("interval year to month");

    /** A count of microseconds. */
    public static final IntervalType DAY_TO_SECOND = new IntervalType("interval day to second");

    private final String name;

    private IntervalType(String name) {
        this.name = name;
    }

    /** Empty unless the name has one unit, or a longer and then a shorter unit of one family. */
    static Optional<DataType> named(String name) {
        if (!name.startsWith(OPENING)) {
            return Optional.empty();
        }
        List<String> ends = List.of(name.substring(OPENING.length()).split(" to ", 2));
        List<String> units = YEAR_MONTH.contains(ends.get(0)) ? YEAR_MONTH : DAY_SECOND;
        boolean valid = units.containsAll(ends)
                && (ends.size() == 1 || units.indexOf(ends.get(0)) < units.indexOf(ends.get(1)));
        return valid ? Optional.of(new IntervalType(name)) : Optional.empty();
    }

    /** {@link #YEAR_TO_MONTH} or {@link #DAY_TO_SECOND}: the spelling that a new column gets. */
    public IntervalType canonical() {
        return YEAR_MONTH.stream().anyMatch(name::endsWith) ? YEAR_TO_MONTH : DAY_TO_SECOND;
    }

    /** The type as which a data file holds the count. */
    @Override
    public PrimitiveType storedAs() {
        return canonical().equals(YEAR_TO_MONTH) ? PrimitiveType.INTEGER : PrimitiveType.LONG;
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof IntervalType that && name.equals(that.name);
    }

    @Override
    public int hashCode() {
        return name.hashCode();
    }

    @Override
    public String toString() {
        return name;
    }
}

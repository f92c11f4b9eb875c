package dev.deltalog.runtime;

import dev.deltalog.model.types.PrimitiveType;

/** The count of a {@link Scan}'s rows, and the minimums and maximums of some columns. */
public abstract class Aggregates {
    /** Only the library implements this class. */
    protected Aggregates() {}

    /** How many rows match the filter and are not deleted, up to the scan's limit. */
    public abstract Aggregate<Long> count();

    /**
     * The lowest value of one of the columns that were asked for. {@link PrimitiveType} names the class for each type.
     *
     * @throws IllegalArgumentException if the column was not asked for
     */
    public abstract Aggregate<Object> min(String column);

    /** The highest value, as {@link #min} gives the lowest. NaN is above every number. */
    public abstract Aggregate<Object> max(String column);
}

package dev.deltalog.model.internal;

import org.jspecify.annotations.Nullable;

/** The top-level fields of a file's statistics. They have the same names in JSON and in {@code stats_parsed}. */
public enum StatsField {
    NUM_RECORDS("numRecords"),
    MIN_VALUES("minValues"),
    MAX_VALUES("maxValues"),
    NULL_COUNT("nullCount"),
    TIGHT_BOUNDS("tightBounds");

    private static final StatsField[] ALL = values();

    private final String wireName;

    StatsField(String wireName) {
        this.wireName = wireName;
    }

    public String wireName() {
        return wireName;
    }

    static @Nullable StatsField named(String wireName) {
        for (StatsField field : ALL) {
            if (field.wireName.equals(wireName)) {
                return field;
            }
        }
        return null;
    }
}

package dev.deltalog.model.internal;

import java.util.Arrays;
import java.util.Map;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The top-level fields of a file's statistics. They have the same names in JSON and in {@code stats_parsed}. */
public enum StatsField {
    NUM_RECORDS("numRecords"),
    MIN_VALUES("minValues"),
    MAX_VALUES("maxValues"),
    NULL_COUNT("nullCount"),
    TIGHT_BOUNDS("tightBounds");

    private static final Map<String, StatsField> BY_NAME =
            Arrays.stream(values()).collect(Collectors.toUnmodifiableMap(StatsField::wireName, field -> field));

    private final String wireName;

    StatsField(String wireName) {
        this.wireName = wireName;
    }

    public String wireName() {
        return wireName;
    }

    static @Nullable StatsField named(String wireName) {
        return BY_NAME.get(wireName);
    }
}

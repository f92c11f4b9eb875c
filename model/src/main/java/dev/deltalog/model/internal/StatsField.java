package dev.deltalog.model.internal;

import dev.deltalog.model.internal.json.NameIndex;
import java.util.List;

/** The top-level fields of a file's statistics. They have the same names in JSON and in {@code stats_parsed}. */
public enum StatsField {
    NUM_RECORDS("numRecords"),
    MIN_VALUES("minValues"),
    MAX_VALUES("maxValues"),
    NULL_COUNT("nullCount"),
    TIGHT_BOUNDS("tightBounds");

    private static final StatsField[] ALL = values();

    static final NameIndex NAMES =
            new NameIndex(List.of(ALL).stream().map(StatsField::wireName).toList());

    private final String wireName;

    StatsField(String wireName) {
        this.wireName = wireName;
    }

    public String wireName() {
        return wireName;
    }

    static StatsField at(int index) {
        return ALL[index];
    }
}

package dev.deltalog.runtime.internal.txn.rules;

import static dev.deltalog.runtime.internal.protocol.rules.Rule.faultIf;
import static dev.deltalog.runtime.internal.protocol.rules.Rule.onAdd;

import dev.deltalog.runtime.internal.protocol.rules.InspectedFile;
import dev.deltalog.runtime.internal.protocol.rules.Rule;
import dev.deltalog.runtime.internal.stats.TypedValues;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;

/** A new file's statistics. Whether they are true of its rows is the caller's to know. */
final class StatsRules {

    private StatsRules() {}

    static List<Rule> rules() {
        return List.of(
                onNewFile(
                        "stats-syntax",
                        "Statistics are one JSON object. Readers ignore any others, so you would never learn that the file cannot be skipped.",
                        file -> faultIf(!file.hasValidStats(), "its stats are not valid JSON, or not one JSON object")),
                onNewFile(
                        "stats-consistent",
                        "No minimum is above its maximum, and no null count is above `numRecords`. Engines would skip the file wrongly.",
                        file -> file.columns().stream()
                                .filter(column -> isReversed(column)
                                        || column.nullCount()
                                                .filter(nulls -> nulls
                                                        > file.numRecords().orElse(Long.MAX_VALUE))
                                                .isPresent())
                                .findFirst()
                                .map(column -> "its stats give " + column.field()
                                        + " a minimum above its maximum, or more nulls than rows")),
                onNewFile(
                        "stats-null-count",
                        "Statistics count no nulls in a `NOT NULL` column. Engines would not find them with `IS NULL`.",
                        file -> file.columns().stream()
                                .filter(column -> column.nullCount().orElse(0L) > 0
                                        && column.field().isNeverNull())
                                .findFirst()
                                .map(column ->
                                        "its stats count nulls in " + column.field() + ", which is not nullable")));
    }

    private static Rule onNewFile(String name, String description, Function<InspectedFile, Optional<String>> breach) {
        return onAdd(
                name,
                description,
                commit -> true,
                (commit, file) -> file.isNew() ? breach.apply(file) : Optional.empty());
    }

    /** A string's maximum may be a prefix that was cut short, and some writers leave NaN anywhere. */
    private static boolean isReversed(InspectedFile.ColumnStats column) {
        Object min = column.min();
        Object max = column.max();
        return min != null
                && max != null
                && !TypedValues.isNaN(min)
                && TypedValues.compare(min, max) > 0
                && !(min instanceof String text && text.startsWith((String) max));
    }
}

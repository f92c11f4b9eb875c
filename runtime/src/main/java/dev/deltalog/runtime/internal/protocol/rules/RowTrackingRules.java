package dev.deltalog.runtime.internal.protocol.rules;

import static dev.deltalog.runtime.internal.protocol.rules.Rule.breachIf;
import static dev.deltalog.runtime.internal.protocol.rules.Rule.faultIf;
import static dev.deltalog.runtime.internal.protocol.rules.Rule.onAdd;
import static dev.deltalog.runtime.internal.protocol.rules.Rule.onTable;

import dev.deltalog.runtime.internal.protocol.Feature;
import dev.deltalog.runtime.internal.protocol.TableDefinition;
import dev.deltalog.runtime.internal.protocol.TableProperty;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;

/** Row tracking. The ids themselves are assigned when the commit gets its version. */
public final class RowTrackingRules implements FeatureRules {

    @Override
    public List<Rule> rules() {
        return List.of(
                onTable(
                        "row-tracking-not-suspended",
                        "Row tracking is not both enabled and suspended.",
                        table -> breachIf(
                                table.isTrue(TableProperty.ENABLE_ROW_TRACKING)
                                        && table.isTrue(TableProperty.ROW_TRACKING_SUSPENDED),
                                TableProperty.ENABLE_ROW_TRACKING + " and " + TableProperty.ROW_TRACKING_SUSPENDED
                                        + " are both true")),
                onTable(
                        "row-tracking-column-names",
                        "The two materialized columns have names of their own, which no column has as its logical or physical name.",
                        RowTrackingRules::nameClashes),
                onAdd(
                        "row-tracking-row-count",
                        "A file that gets row ids has `numRecords`.",
                        commit -> assignsIds(commit.after()),
                        (commit, file) -> faultIf(
                                file.add().getBaseRowId().isEmpty()
                                        && file.numRecords().isEmpty(),
                                "rowTracking needs numRecords in the stats of every file")));
    }

    @Override
    public List<String> callerDuties() {
        return List.of(
                "Copied and updated rows keep their ids in the materialized columns. If they do, tag the commit `delta.rowTracking.preserved=true`.");
    }

    /** Writers assign ids wherever the feature is supported, whether or not it is enabled. */
    public static boolean assignsIds(TableDefinition table) {
        return table.supports(Feature.ROW_TRACKING) && !table.isTrue(TableProperty.ROW_TRACKING_SUSPENDED);
    }

    private static Stream<String> nameClashes(TableDefinition table) {
        Set<String> taken = new TreeSet<>(String.CASE_INSENSITIVE_ORDER);
        table.schema().getFields().forEach(field -> taken.addAll(List.of(field.getName(), field.physicalName())));
        return Stream.of(TableProperty.MATERIALIZED_ROW_ID_COLUMN, TableProperty.MATERIALIZED_ROW_COMMIT_VERSION_COLUMN)
                .flatMap(property -> property
                        .text(table.metadata())
                        .filter(name -> !taken.add(name))
                        .map(name -> "column '" + name + "' has the name that " + property + " reserves")
                        .stream());
    }
}

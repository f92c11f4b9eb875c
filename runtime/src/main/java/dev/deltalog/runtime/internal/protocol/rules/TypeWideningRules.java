package dev.deltalog.runtime.internal.protocol.rules;

import static dev.deltalog.runtime.internal.protocol.rules.Rule.onChange;
import static dev.deltalog.runtime.internal.protocol.rules.Rule.onTable;
import static dev.deltalog.runtime.internal.protocol.rules.Rule.overOldFiles;

import dev.deltalog.runtime.internal.protocol.Feature;
import dev.deltalog.runtime.internal.protocol.TableDefinition;
import dev.deltalog.runtime.internal.protocol.TableProperty;
import dev.deltalog.runtime.internal.protocol.TypeWidening;
import java.util.List;

/** Type widening. A legal change is recorded in {@code delta.typeChanges} before these run. */
public final class TypeWideningRules implements FeatureRules {

    @Override
    public List<Rule> rules() {
        return List.of(
                overOldFiles(
                        "type-change",
                        "Over existing files, a type changes only by a widening, and only with `delta.enableTypeWidening=true`. A `void` column may become anything.",
                        diff -> diff.typeChanges()
                                .filter(change -> !change.isWidening() || !isEnabled(diff.after()))
                                .map(change -> change
                                        + (change.isWidening()
                                                ? " without " + TableProperty.ENABLE_TYPE_WIDENING + "=true"
                                                : ""))),
                onTable(
                        "type-changes-recorded",
                        "Each entry of `delta.typeChanges` is a supported widening.",
                        TypeWidening::illegalChanges),
                onChange(
                        "type-change-in-iceberg",
                        "Where Iceberg compatibility 1 or 2 is supported, even if it is off, a widening is one that Iceberg allows.",
                        diff -> diff.typeChanges()
                                .filter(change -> change.isWidening()
                                        && isEnabled(diff.after())
                                        && !TypeWidening.isAllowedInIceberg(change.from(), change.to()))
                                .filter(unused -> diff.after().supports(Feature.ICEBERG_COMPAT_V1)
                                        || diff.after().supports(Feature.ICEBERG_COMPAT_V2))
                                .map(change -> change + ", which Iceberg does not allow")));
    }

    /** A change that an earlier version recorded makes the feature active, but only the property allows a new one. */
    public static boolean isEnabled(TableDefinition table) {
        return table.supports(Feature.TYPE_WIDENING) && table.isTrue(TableProperty.ENABLE_TYPE_WIDENING);
    }
}

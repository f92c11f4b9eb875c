package dev.deltalog.runtime.internal.txn.rules;

import static dev.deltalog.runtime.internal.protocol.rules.Rule.breachIf;
import static dev.deltalog.runtime.internal.protocol.rules.Rule.onCommit;
import static dev.deltalog.runtime.internal.protocol.rules.Rule.onTable;

import dev.deltalog.model.types.GeospatialType;
import dev.deltalog.model.types.PrimitiveType;
import dev.deltalog.model.types.ValueClass;
import dev.deltalog.runtime.internal.protocol.Feature;
import dev.deltalog.runtime.internal.protocol.TableDefinition;
import dev.deltalog.runtime.internal.protocol.TableProperty;
import dev.deltalog.runtime.internal.protocol.TimePrecision;
import dev.deltalog.runtime.internal.protocol.rules.IcebergCompatRules;
import dev.deltalog.runtime.internal.protocol.rules.Rule;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/** UniForm, under which Delta Spark keeps Iceberg or Hudi metadata beside the log. */
final class UniFormRules {

    private UniFormRules() {}

    static List<Rule> rules() {
        return List.of(
                onTable(
                        "uniform-iceberg",
                        "UniForm for Iceberg needs a version of Iceberg compatibility.",
                        table -> breachIf(
                                formats(table).contains("iceberg") && !IcebergCompatRules.isAnyActive(table),
                                "UniForm for Iceberg needs Iceberg compatibility, such as "
                                        + TableProperty.ENABLE_ICEBERG_COMPAT_V2 + "=true")),
                onTable(
                        "uniform-hudi",
                        "UniForm for Hudi excludes deletion vectors, and the types void, byte, short, `timestamp_ntz` and geospatial.",
                        table -> formats(table).contains("hudi") ? unfitForHudi(table) : Stream.empty()),
                onCommit(
                                "uniform-stale",
                                "The table has UniForm. This library does not convert a commit, so Iceberg or Hudi readers do not see it yet.",
                                commit -> formats(commit.after()).stream()
                                        .map(format -> "the table's UniForm copy for " + format
                                                + " is now stale, until Delta Spark next commits to the table"))
                        .warning());
    }

    private static List<String> formats(TableDefinition table) {
        TableProperty property = TableProperty.UNIVERSAL_FORMATS;
        return property.text(property.orDefault(table.metadata()))
                .filter(text -> !text.isEmpty())
                .map(text -> List.of(text.split(",", -1)))
                .orElse(List.of());
    }

    private static Stream<String> unfitForHudi(TableDefinition table) {
        Set<ValueClass> lacking = Set.of(ValueClass.BYTE, ValueClass.SHORT, ValueClass.LOCAL_DATE_TIME);
        return Stream.concat(
                breachIf(table.isActive(Feature.DELETION_VECTORS), "UniForm for Hudi excludes deletion vectors"),
                table.fieldsHolding(type -> type == PrimitiveType.VOID
                                || type instanceof GeospatialType
                                || lacking.contains(type.valueClass())
                                || TimePrecision.exceedsMicroseconds(type))
                        .map(field -> field + " has a type that UniForm for Hudi does not allow"));
    }
}

package dev.deltalog.runtime.internal.protocol.rules;

import static dev.deltalog.runtime.internal.protocol.rules.Rule.breachIf;
import static dev.deltalog.runtime.internal.protocol.rules.Rule.onChange;
import static dev.deltalog.runtime.internal.protocol.rules.Rule.onTable;

import dev.deltalog.model.types.DataType;
import dev.deltalog.model.types.PrimitiveType;
import dev.deltalog.model.types.StructType;
import dev.deltalog.runtime.internal.protocol.Feature;
import dev.deltalog.runtime.internal.protocol.SchemaDiff;
import dev.deltalog.runtime.internal.protocol.TableDefinition;
import dev.deltalog.runtime.internal.protocol.TableProperty;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Stream;

/** What one version of Iceberg writer compatibility asks on top of Iceberg compatibility. */
public final class IcebergWriterCompatRules implements FeatureRules {
    private final int version;

    public IcebergWriterCompatRules(int version) {
        this.version = version;
    }

    @Override
    public List<Rule> rules() {
        return List.of(
                whenActive(
                        "base",
                        "The mapping mode is `id`, and Iceberg compatibility " + (version == 1 ? 2 : 3) + " is on.",
                        table -> breachIf(
                                !ColumnMappingRules.mode(table).equals("id") || !table.isActive(base()),
                                feature() + " needs " + TableProperty.COLUMN_MAPPING_MODE + "=id and an active "
                                        + base())),
                whenActive(
                        "physical-names",
                        "Each physical name is `col-` and the column's id.",
                        table -> table.fields()
                                .filter(field -> !field.field()
                                        .physicalName()
                                        .equals(physicalName(
                                                field.field().columnId().orElse(0L))))
                                .map(field ->
                                        feature() + " needs the physical name of " + field + " to be col- and its id")),
                whenActive(
                        "types",
                        "No column is a `byte` or a `short`.",
                        table -> table.fieldsHolding(type -> type == PrimitiveType.BYTE || type == PrimitiveType.SHORT)
                                .map(field -> field + " has a type that " + feature() + " does not allow")),
                whenActive(
                        "features",
                        "The table uses only features that Iceberg writers can keep up.",
                        table -> Stream.of(Feature.values())
                                .filter(other -> excludes(other, table))
                                .map(other -> feature() + " excludes the feature " + other)),
                onChange(
                        name("map-keys"),
                        "A struct that is the key of a map never changes.",
                        diff -> diff.kept()
                                .filter(kept -> diff.before().isActive(feature())
                                        && diff.after().isActive(feature())
                                        && changesKeyStruct(kept))
                                .map(kept -> feature() + " does not let the map key of " + kept.after() + " change")));
    }

    /** The physical name that a column must have. */
    public static String physicalName(long columnId) {
        return "col-" + columnId;
    }

    private boolean excludes(Feature other, TableDefinition table) {
        return switch (other) {
            case APPEND_ONLY,
                    COLUMN_MAPPING,
                    DOMAIN_METADATA,
                    VACUUM_PROTOCOL_CHECK,
                    V2_CHECKPOINT,
                    CHECKPOINT_PROTECTION,
                    IN_COMMIT_TIMESTAMP,
                    CLUSTERING,
                    TIMESTAMP_NTZ,
                    TYPE_WIDENING,
                    CATALOG_MANAGED,
                    ICEBERG_COMPAT_V2,
                    ICEBERG_WRITER_COMPAT_V1 -> false;
            // A protocol upgrade carries these along, so they may be supported as long as they are not used.
            case INVARIANTS, CHANGE_DATA_FEED, CHECK_CONSTRAINTS, IDENTITY_COLUMNS, GENERATED_COLUMNS ->
                table.isActive(other);
            case ROW_TRACKING -> version == 1 && table.isActive(other);
            case ICEBERG_COMPAT_V3,
                    ICEBERG_WRITER_COMPAT_V3,
                    DELETION_VECTORS,
                    VARIANT_TYPE,
                    VARIANT_SHREDDING,
                    COLUMN_DEFAULTS,
                    GEOSPATIAL -> version == 1 && table.supports(other);
            default -> table.supports(other);
        };
    }

    private static boolean changesKeyStruct(SchemaDiff.Kept column) {
        Map<String, DataType> now = column.after().typesByStep();
        return column.before().typesByStep().entrySet().stream()
                .anyMatch(old -> old.getKey().contains(".key")
                        && old.getValue() instanceof StructType
                        && !old.getValue().equals(now.get(old.getKey())));
    }

    private Rule whenActive(String name, String description, Function<TableDefinition, Stream<String>> breaches) {
        return onTable(
                name(name), description, table -> table.isActive(feature()) ? breaches.apply(table) : Stream.empty());
    }

    private String name(String suffix) {
        return "iceberg-writer-v" + version + "-" + suffix;
    }

    private Feature feature() {
        return version == 1 ? Feature.ICEBERG_WRITER_COMPAT_V1 : Feature.ICEBERG_WRITER_COMPAT_V3;
    }

    private Feature base() {
        return version == 1 ? Feature.ICEBERG_COMPAT_V2 : Feature.ICEBERG_COMPAT_V3;
    }
}

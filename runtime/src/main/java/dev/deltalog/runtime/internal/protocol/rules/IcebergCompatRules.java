package dev.deltalog.runtime.internal.protocol.rules;

import static dev.deltalog.runtime.internal.protocol.rules.Rule.breachIf;
import static dev.deltalog.runtime.internal.protocol.rules.Rule.faultIf;
import static dev.deltalog.runtime.internal.protocol.rules.Rule.onAdd;
import static dev.deltalog.runtime.internal.protocol.rules.Rule.onChange;
import static dev.deltalog.runtime.internal.protocol.rules.Rule.onCommit;
import static dev.deltalog.runtime.internal.protocol.rules.Rule.onTable;
import static dev.deltalog.runtime.internal.protocol.rules.Rule.overOldFiles;

import dev.deltalog.model.types.DataType;
import dev.deltalog.model.types.StructType;
import dev.deltalog.runtime.internal.protocol.Feature;
import dev.deltalog.runtime.internal.protocol.SchemaDiff;
import dev.deltalog.runtime.internal.protocol.TableDefinition;
import dev.deltalog.runtime.internal.protocol.TableProperty;
import dev.deltalog.runtime.internal.protocol.TimePrecision;
import dev.deltalog.runtime.internal.protocol.TypeKind;
import dev.deltalog.runtime.internal.protocol.TypeWidening;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;

/** What one version of Iceberg compatibility asks, so that the table can be converted to Apache Iceberg. */
public final class IcebergCompatRules implements FeatureRules {
    private final int version;

    public IcebergCompatRules(int version) {
        this.version = version;
    }

    @Override
    public List<Rule> rules() {
        List<Rule> rules = new ArrayList<>(List.of(
                whenActive(
                        "mapping",
                        "Column mapping is on, and no other version of Iceberg compatibility is.",
                        this::missingBase),
                whenActive(
                        "types",
                        switch (version) {
                            case 1 -> "No column is an array, a map, void, or of a type that version 2 lacks.";
                            case 2 ->
                                "Columns are numbers, strings, binary, boolean, dates, timestamps, arrays, maps and structs.";
                            default -> "Columns have the types of version 2, or are variant or geospatial.";
                        },
                        table -> table.fieldsHolding(type -> !allows(type))
                                .map(field -> field + " has a type that " + feature() + " does not allow")),
                whenActive(
                        "widening",
                        "Types were widened only between integers, from float to double, or in the precision of a decimal.",
                        table -> TypeWidening.recordedChangesOtherThan(TypeWidening::isAllowedInIceberg, table)
                                .map(change -> change + ", which " + feature() + " does not allow")),
                onChange(
                        name("partitions"),
                        "A partitioned table keeps the names of its partition columns.",
                        this::changedPartitioning),
                onAdd(
                        name("row-count"),
                        "Each add has `numRecords`.",
                        commit -> commit.after().isActive(feature()),
                        (commit, file) -> faultIf(
                                file.numRecords().isEmpty(),
                                feature() + " needs numRecords in the stats of every file"))));
        rules.addAll(version == 3 ? onlyInVersion3() : withoutVectors());
        rules.addAll(version == 2 ? onlyInVersion2() : List.of());
        return rules;
    }

    @Override
    public Stream<String> demandsOnRows(TableDefinition table) {
        return table.isActive(feature()) ? Stream.of("its data files suit Iceberg") : Stream.empty();
    }

    public static boolean isAnyActive(TableDefinition table) {
        return versions().stream().anyMatch(table::isActive);
    }

    private List<Rule> withoutVectors() {
        return List.of(whenActive(
                "no-vectors",
                version == 1 ? "The protocol does not support deletion vectors." : "Deletion vectors are not enabled.",
                table -> breachIf(
                        version == 1
                                ? table.supports(Feature.DELETION_VECTORS)
                                : table.isActive(Feature.DELETION_VECTORS),
                        feature() + " excludes the feature " + Feature.DELETION_VECTORS)));
    }

    private List<Rule> onlyInVersion2() {
        return List.of(onCommit(
                name("no-old-vectors"),
                "It is not turned on while a file has a deletion vector.",
                commit -> commit
                        .changeForOldFiles()
                        .filter(diff ->
                                diff.activates(feature()) && diff.after().supports(Feature.DELETION_VECTORS))
                        .flatMap(unused -> commit.findSurvivor(
                                file -> file.getDeletionVector().isPresent()))
                        .map(file -> feature() + " excludes deletion vectors, and '" + file.getPath()
                                + "' has one. Rewrite the file first")
                        .stream()));
    }

    private List<Rule> onlyInVersion3() {
        return List.of(
                whenActive(
                        "row-tracking",
                        "Row tracking is enabled.",
                        table -> breachIf(
                                !table.isActive(Feature.ROW_TRACKING),
                                feature() + " needs " + TableProperty.ENABLE_ROW_TRACKING + "=true")),
                overOldFiles(
                        name("fresh-row-ids"),
                        "It is not turned on over files that were written with row tracking, whose materialized ids have other field ids.",
                        diff -> breachIf(
                                diff.activates(feature()) && diff.before().isActive(Feature.ROW_TRACKING),
                                feature() + " is turned on after row tracking")),
                whenActive(
                        "literal-defaults",
                        "A column's default is a plain literal of its type, such as `7` or `'2024-01-05'`. Delta Spark rejects `DATE '2024-01-05'`, and `NULL` for most types.",
                        table -> table.fields()
                                .filter(field -> ColumnDefaultRules.sqlOf(field)
                                        .filter(sql -> !IcebergLiterals.isLiteral(sql, field.type()))
                                        .isPresent())
                                .map(field -> "the default of " + field + " is not a literal of its type, which "
                                        + feature() + " needs")),
                onChange(
                        name("stays-on"),
                        "It is never turned off.",
                        diff -> breachIf(
                                diff.before().isActive(feature())
                                        && !diff.after().isActive(feature()),
                                feature() + " cannot be turned off")));
    }

    private Stream<String> missingBase(TableDefinition table) {
        return Stream.concat(
                breachIf(
                        !table.isMapped(),
                        feature() + " needs " + TableProperty.COLUMN_MAPPING_MODE + " to be name or id"),
                versions().stream()
                        .filter(other -> other != feature() && table.isActive(other))
                        .map(other -> feature() + " excludes " + other));
    }

    private boolean allows(DataType type) {
        return switch (TypeKind.of(type)) {
            case SKIPPABLE, BOOLEAN_OR_BINARY -> !TimePrecision.exceedsMicroseconds(type);
            case COMPLEX -> version > 1 || type instanceof StructType;
            case VARIANT, GEOSPATIAL -> version == 3;
            default -> false;
        };
    }

    private Stream<String> changedPartitioning(SchemaDiff diff) {
        List<String> before = diff.before().metadata().getPartitionColumns();
        List<String> after = diff.after().metadata().getPartitionColumns();
        boolean renamed = diff.before().partitionKeys().equals(diff.after().partitionKeys());
        return breachIf(
                diff.after().isActive(feature())
                        && !before.isEmpty()
                        && !after.isEmpty()
                        && !before.equals(after)
                        && !renamed,
                feature() + " does not let the partition columns change from " + before + " to " + after);
    }

    private Rule whenActive(String name, String description, Function<TableDefinition, Stream<String>> breaches) {
        return onTable(
                name(name), description, table -> table.isActive(feature()) ? breaches.apply(table) : Stream.empty());
    }

    private String name(String suffix) {
        return "iceberg-v" + version + "-" + suffix;
    }

    private Feature feature() {
        return versions().get(version - 1);
    }

    private static List<Feature> versions() {
        return List.of(Feature.ICEBERG_COMPAT_V1, Feature.ICEBERG_COMPAT_V2, Feature.ICEBERG_COMPAT_V3);
    }
}

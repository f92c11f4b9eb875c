package dev.deltalog.runtime.internal.txn.rules;

import static dev.deltalog.runtime.internal.protocol.rules.Rule.breachIf;
import static dev.deltalog.runtime.internal.protocol.rules.Rule.onTable;

import dev.deltalog.model.Metadata;
import dev.deltalog.model.types.StructType;
import dev.deltalog.runtime.IsolationLevel;
import dev.deltalog.runtime.internal.protocol.NearMisses;
import dev.deltalog.runtime.internal.protocol.Protocols;
import dev.deltalog.runtime.internal.protocol.SchemaField;
import dev.deltalog.runtime.internal.protocol.StatsColumns;
import dev.deltalog.runtime.internal.protocol.TableDefinition;
import dev.deltalog.runtime.internal.protocol.TableProperty;
import dev.deltalog.runtime.internal.protocol.TypeKind;
import dev.deltalog.runtime.internal.protocol.rules.Rule;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Table properties. Keys and values are respelled before these run. */
final class PropertyRules {
    static final Rule VALUES = onTable(
            "property-value",
            "No property is null, and each [known one](#properties) has a value of its type.",
            table -> entries(table).flatMap(entry -> valueFault(entry.getKey(), entry.getValue()).stream()));

    private PropertyRules() {}

    static List<Rule> rules() {
        return List.of(
                VALUES,
                onTable(
                        "property-unique",
                        "A known property is not given two values, under keys that differ in case or by a former name.",
                        PropertyRules::contradictions),
                onTable(
                        "isolation-level",
                        "`delta.isolationLevel` is `Serializable`, the only value that Delta Spark accepts.",
                        table -> Stream.ofNullable(
                                        table.metadata().getConfiguration().get(TableProperty.ISOLATION_LEVEL.key()))
                                .filter(level -> !level.equalsIgnoreCase(IsolationLevel.SERIALIZABLE.wireName()))
                                .map(level -> "table property " + TableProperty.ISOLATION_LEVEL
                                        + " must be Serializable, but is '" + level + "'")),
                onTable(
                        "stats-columns",
                        "`delta.dataSkippingStatsColumns` names distinct columns that exist, are not partition columns, and can have statistics. It follows a rename, and loses a dropped column.",
                        PropertyRules::invalidStatsColumns),
                onTable(
                        "property-misspelt",
                        "No key in `delta.` is a near miss of a known one. The guard or the retention that it was meant to set would not hold.",
                        table -> entries(table)
                                .map(entry -> entry.getKey())
                                .filter(key -> key.toLowerCase(Locale.ROOT).startsWith("delta."))
                                .flatMap(key -> NearMisses.keyMeantBy(key)
                                        .map(known -> "table property '" + key + "' would have no effect. Did you mean "
                                                + known + "?")
                                        .stream())),
                onTable(
                                "unknown-property",
                                "A key in `delta.` is not known, or a known key lacks that prefix. Other vendors have their own keys, so it is kept.",
                                table -> entries(table).flatMap(entry -> unknownKey(entry.getKey()).stream()))
                        .warning(),
                onTable(
                                "retention-order",
                                "The log is kept for less time than deleted files are. Delta Spark refuses to set that.",
                                PropertyRules::shortLogRetention)
                        .warning());
    }

    static Stream<String> invalidRequests(Metadata metadata) {
        Map<String, @Nullable String> stored =
                Protocols.withoutProtocolProperties(metadata).getConfiguration();
        return metadata.getConfiguration().entrySet().stream()
                .filter(entry -> !stored.containsKey(entry.getKey()))
                .flatMap(entry -> valueFault(entry.getKey(), entry.getValue()).stream());
    }

    private static Stream<Map.Entry<String, @Nullable String>> entries(TableDefinition table) {
        return table.metadata().getConfiguration().entrySet().stream();
    }

    private static Optional<String> valueFault(String key, @Nullable String text) {
        if (text == null) {
            return Optional.of("table property '" + key + "' is null. Remove it instead");
        }
        return TableProperty.withKey(key)
                .map(TableProperty::type)
                .filter(type -> type.parse(text) == null)
                .map(type -> "table property " + key + " is '" + text + "'; expected " + type);
    }

    private static Stream<String> contradictions(TableDefinition table) {
        Map<String, Set<String>> values = new TreeMap<>();
        entries(table)
                .forEach(entry -> TableProperty.withKey(entry.getKey())
                        .ifPresent(property -> values.computeIfAbsent(
                                        property.spellKey(entry.getKey()), key -> new TreeSet<>())
                                .add(property.spellValue(String.valueOf(entry.getValue())))));
        return values.entrySet().stream()
                .filter(entry -> entry.getValue().size() > 1)
                .map(entry -> "table property " + entry.getKey() + " is set twice, in different spellings: to '"
                        + String.join("' and to '", entry.getValue()) + "'");
    }

    private static Stream<String> invalidStatsColumns(TableDefinition table) {
        Set<List<String>> earlier = new HashSet<>();
        Set<List<String>> aroundEarlier = new HashSet<>();
        return StatsColumns.named(table.metadata()).stream().flatMap(path -> {
            SchemaField field = table.find(path).orElse(null);
            String subject = TableProperty.DATA_SKIPPING_STATS_COLUMNS + " names "
                    + (field == null ? "'" + String.join(".", path) + "'" : field) + ", ";
            if (field == null || table.isPartitionColumn(field)) {
                return Stream.of(subject + (field == null ? "which is not a column" : "which is a partition column"));
            }
            boolean overlaps = aroundEarlier.contains(field.path())
                    || field.enclosingPaths().anyMatch(earlier::contains);
            earlier.add(field.path());
            field.enclosingPaths().forEach(aroundEarlier::add);
            // Delta Spark lets a field of a struct have any type, and only counts its nulls.
            boolean eligible = field.type() instanceof StructType
                    || field.parent() != null
                    || Set.of(TypeKind.SKIPPABLE, TypeKind.VARIANT).contains(TypeKind.of(field.type()));
            return Stream.concat(
                    breachIf(overlaps, subject + "which it has named already"),
                    breachIf(!eligible, subject + "whose type has no minimum and maximum"));
        });
    }

    private static Optional<String> unknownKey(String key) {
        if (!key.toLowerCase(Locale.ROOT).startsWith("delta.")) {
            return TableProperty.withKey("delta." + key)
                    .map(known -> "table property '" + key + "' has no effect. Did you mean "
                            + known.spellKey("delta." + key) + "?");
        }
        if (TableProperty.withKey(key).isPresent()) {
            return Optional.empty();
        }
        return Optional.of("table property '" + key + "' is not known, and has no effect here"
                + NearMisses.likelyKey(key)
                        .map(known -> ". The nearest known key is " + known)
                        .orElse(""));
    }

    private static Stream<String> shortLogRetention(TableDefinition table) {
        TableProperty log = TableProperty.LOG_RETENTION;
        TableProperty files = TableProperty.DELETED_FILE_RETENTION;
        Metadata metadata = log.orDefault(files.orDefault(table.metadata()));
        return breachIf(
                log.duration(metadata)
                                .orElseThrow()
                                .compareTo(files.duration(metadata).orElseThrow())
                        < 0,
                log + " is shorter than " + files
                        + ", so deleted files are kept for versions that can no longer be read");
    }
}

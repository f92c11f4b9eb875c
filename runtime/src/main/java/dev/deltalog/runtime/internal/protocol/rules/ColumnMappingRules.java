package dev.deltalog.runtime.internal.protocol.rules;

import static dev.deltalog.runtime.internal.protocol.rules.Rule.breachIf;
import static dev.deltalog.runtime.internal.protocol.rules.Rule.onAdd;
import static dev.deltalog.runtime.internal.protocol.rules.Rule.onCommit;
import static dev.deltalog.runtime.internal.protocol.rules.Rule.onInput;
import static dev.deltalog.runtime.internal.protocol.rules.Rule.onTable;
import static dev.deltalog.runtime.internal.protocol.rules.Rule.overOldFiles;
import static dev.deltalog.runtime.internal.protocol.rules.Rule.repeated;

import dev.deltalog.model.JsonValue;
import dev.deltalog.runtime.internal.protocol.Feature;
import dev.deltalog.runtime.internal.protocol.FieldKeys;
import dev.deltalog.runtime.internal.protocol.SchemaDiff;
import dev.deltalog.runtime.internal.protocol.SchemaField;
import dev.deltalog.runtime.internal.protocol.TableDefinition;
import dev.deltalog.runtime.internal.protocol.TableProperty;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Column mapping. Ids and physical names are assigned before these run, so a breach comes from those that a caller gave. */
public final class ColumnMappingRules implements FeatureRules {
    private static final String NEED_MAPPING = " ,;{}()\n\t=";

    @Override
    public List<Rule> rules() {
        return List.of(
                onTable(
                        "column-names-need-mapping",
                        "Without column mapping, no name holds a space, a tab, a line break or one of `,;{}()=`.",
                        table -> table.fields()
                                .filter(field -> !table.isMapped() && needsMapping(field))
                                .map(field -> field + " has white space or one of ,;{}()= in its name, which needs "
                                        + TableProperty.COLUMN_MAPPING_MODE + "=name")),
                onTable(
                        "mapping-without-manifests",
                        "Column mapping excludes symlink manifests. Their readers do not know physical names, and Delta Spark fails after each commit.",
                        table -> breachIf(
                                table.isMapped() && table.isTrue(TableProperty.SYMLINK_MANIFEST),
                                "column mapping excludes " + TableProperty.SYMLINK_MANIFEST
                                        + "=true. Unset that, and delete _symlink_format_manifest")),
                onTable(
                        "column-ids-unique",
                        "Column ids, nested ones included, are unique and fit 32 bits.",
                        ColumnMappingRules::invalidIds),
                onInput(
                        "column-ids-not-reused",
                        "A new column does not take the id of one that was dropped.",
                        commit -> commit.changeForOldFiles().stream()
                                // A revert gives a dropped column its own id again.
                                .filter(unused -> !commit.inheritsFiles()
                                        || commit.origin().isPresent())
                                .flatMap(ColumnMappingRules::reusedIds)),
                onTable(
                        "physical-names-unique",
                        "Physical names are not empty, and are unique within a struct, ignoring case.",
                        ColumnMappingRules::invalidPhysicalNames),
                overOldFiles(
                        "column-mapping-mode",
                        "Over existing files, the mode changes only from `none` to `name`.",
                        ColumnMappingRules::modeChange),
                overOldFiles(
                        "column-mapping-over-stray-keys",
                        "Mapping is not turned on over a schema that already has mapping keys, since nothing says which names its files use.",
                        diff -> diff.before()
                                .fields()
                                .filter(field -> diff.activates(Feature.COLUMN_MAPPING)
                                        && field.has(FieldKeys.PHYSICAL_NAME)
                                        && !field.field()
                                                .physicalName()
                                                .equals(field.field().getName()))
                                .map(field -> field + " has a physical name from before column mapping")),
                overOldFiles(
                        "column-identity-kept",
                        "A column keeps its id and its physical name.",
                        ColumnMappingRules::changedIdentities),
                overOldFiles(
                        "drop-needs-mapping",
                        "A column is dropped or renamed only under column mapping.",
                        diff -> diff.dropped()
                                .filter(unused -> !diff.after().isMapped())
                                .map(
                                        field -> field
                                                + " is dropped or renamed without column mapping (delta.columnMapping.mode=name)")),
                onCommit(
                        "rename-keeps-mapping",
                        "Over existing files, a commit does not drop a column and add one of the same type beside it. To rename, keep the field's metadata. To lose the old values, use two commits.",
                        // A commit that removes files may be rewriting them for its new schema.
                        commit -> commit
                                .changeForOldFiles()
                                .filter(unused -> commit.removes().isEmpty())
                                .stream()
                                .flatMap(ColumnMappingRules::likelyRenames)
                                .filter(unused ->
                                        commit.findSurvivor(file -> true).isPresent())),
                onAdd(
                                "stats-physical-names",
                                "Statistics name columns that data files do not have, such as logical names on a mapped table. No engine can use them.",
                                commit -> true,
                                (commit, file) -> file.unknownColumns().stream()
                                        .filter(unused -> file.isNew())
                                        .findFirst()
                                        .map(path -> "its stats name '" + String.join(".", path) + "', which is not "
                                                + (commit.after().isMapped()
                                                        ? "the physical name of a column"
                                                        : "a column")))
                        .warning());
    }

    @Override
    public List<String> callerDuties() {
        return List.of(
                "Data files hold each column under its physical name, with its id as the Parquet `field_id`.",
                "A physical name that you choose yourself was never used by a column that is now dropped.");
    }

    /** Whether only a table with column mapping may have the field's name. */
    public static boolean needsMapping(SchemaField field) {
        return field.field().getName().chars().anyMatch(c -> NEED_MAPPING.indexOf(c) >= 0);
    }

    /** The field's own id, and those of its elements, keys and values. */
    public static Stream<Long> idsOf(SchemaField field) {
        Stream<Long> nested = field.get(FieldKeys.NESTED_IDS).flatMap(JsonValue::asObject).stream()
                .flatMap(ids -> ids.asMap().values().stream())
                .flatMap(id -> id.asLong().stream());
        return Stream.concat(field.field().columnId().stream(), nested);
    }

    /** The highest id ever given. That of a dropped column survives only in the property. */
    public static long highestId(TableDefinition table) {
        TableProperty recorded = TableProperty.COLUMN_MAPPING_MAX_ID;
        return table.fields()
                .flatMap(ColumnMappingRules::idsOf)
                .reduce(recorded.number(recorded.orDefault(table.metadata())).orElseThrow(), Math::max);
    }

    private static Stream<String> invalidIds(TableDefinition table) {
        Set<Long> seen = new HashSet<>();
        return table.fields()
                .filter(unused -> table.isMapped())
                .flatMap(field -> idsOf(field)
                        .filter(id -> !seen.add(id) || id != id.intValue())
                        .map(id -> field + " cannot have the column mapping id " + id
                                + ": it is taken, or exceeds 32 bits. Leave it out to get a fresh one"));
    }

    private static Stream<String> reusedIds(SchemaDiff diff) {
        Set<Long> live =
                diff.before().fields().flatMap(ColumnMappingRules::idsOf).collect(Collectors.toSet());
        long highest = highestId(diff.before());
        return diff.after()
                .fields()
                .filter(unused -> diff.after().isMapped() && highest > 0)
                .flatMap(field -> idsOf(field)
                        .filter(id -> id <= highest && !live.contains(id))
                        .map(id -> field + " cannot have the column mapping id " + id
                                + ": it was once taken. Leave it out to get a fresh one"));
    }

    private static Stream<String> invalidPhysicalNames(TableDefinition table) {
        Stream<SchemaField> repeats = repeated(
                table.fields(),
                field -> field.physicalPath().stream()
                        .map(name -> name.toLowerCase(Locale.ROOT))
                        .toList());
        return Stream.concat(
                        repeats,
                        table.fields()
                                .filter(field -> field.field().physicalName().isEmpty()))
                .filter(unused -> table.isMapped())
                .map(field -> field + " cannot have the physical name '"
                        + field.field().physicalName() + "': it is empty, or another column has it");
    }

    private static Stream<String> modeChange(SchemaDiff diff) {
        String from = mode(diff.before());
        String to = mode(diff.after());
        return breachIf(
                !from.equals(to) && !(from.equals("none") && to.equals("name")),
                TableProperty.COLUMN_MAPPING_MODE + " changes from " + from + " to " + to);
    }

    public static String mode(TableDefinition table) {
        return table.isMapped()
                ? TableProperty.COLUMN_MAPPING_MODE.text(table.metadata()).orElseThrow()
                : "none";
    }

    private static Stream<String> changedIdentities(SchemaDiff diff) {
        if (!diff.after().isMapped()) {
            return Stream.empty();
        }
        Set<Long> ids = diff.after()
                .fields()
                .flatMap(field -> field.field().columnId().stream())
                .collect(Collectors.toSet());
        return Stream.concat(
                diff.kept()
                        .filter(kept -> diff.before().isMapped()
                                && !kept.before()
                                        .field()
                                        .columnId()
                                        .equals(kept.after().field().columnId()))
                        .map(kept -> "the column mapping id of " + kept.after() + " changes"),
                diff.dropped()
                        .filter(field -> diff.before().isMapped()
                                ? field.field().columnId().filter(ids::contains).isPresent()
                                : diff.after().find(field.path()).isPresent())
                        .map(field -> "the physical name of " + field + " changes"
                                + (diff.before().isMapped()
                                        ? ""
                                        : " (turn column mapping on first, in a commit of its own)")));
    }

    private static Stream<String> likelyRenames(SchemaDiff diff) {
        return diff.dropped()
                .filter(unused -> diff.after().isMapped())
                .flatMap(
                        dropped -> diff.added()
                                .filter(added ->
                                        added.path().size() == dropped.path().size()
                                                && added.type().equals(dropped.type()))
                                .map(
                                        added -> dropped + " is dropped, and " + added
                                                + " is new and holds none of its values. To rename a column, keep its field's metadata. To lose the values, drop it in a commit of its own"));
    }
}

package dev.deltalog.runtime.internal.txn.completion;

import dev.deltalog.model.JsonObject;
import dev.deltalog.model.JsonValue;
import dev.deltalog.model.Metadata;
import dev.deltalog.model.types.ArrayType;
import dev.deltalog.model.types.DataType;
import dev.deltalog.model.types.IntervalType;
import dev.deltalog.model.types.MapType;
import dev.deltalog.model.types.PrimitiveType;
import dev.deltalog.model.types.StructField;
import dev.deltalog.runtime.internal.protocol.FieldKeys;
import dev.deltalog.runtime.internal.protocol.SchemaDiff;
import dev.deltalog.runtime.internal.protocol.SchemaField;
import dev.deltalog.runtime.internal.protocol.TableDefinition;
import dev.deltalog.runtime.internal.protocol.TableProperty;
import dev.deltalog.runtime.internal.protocol.TypeKind;
import dev.deltalog.runtime.internal.protocol.TypeWidening;
import dev.deltalog.runtime.internal.protocol.rules.TypeWideningRules;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;

/** The changes to a schema that wait until the commit, because they depend on the final properties and protocol. */
public final class FinalSchema {
    private FinalSchema() {}

    public static Metadata of(Optional<TableDefinition> before, TableDefinition after) {
        Set<DataType> oldTypes = before.stream()
                .flatMap(TableDefinition::fields)
                .flatMap(field -> field.typesByStep().values().stream())
                .filter(type -> TypeKind.of(type) == TypeKind.INTERVAL)
                .collect(Collectors.toSet());
        Metadata metadata = after.withFields(column -> {
            Optional<SchemaField> old = before.flatMap(table -> table.atPhysicalPath(column.physicalPath()));
            StructField field = old.map(was -> withTypeChanges(new SchemaDiff.Kept(was, column), after))
                    .orElse(column.field());
            // An unmapped table that has mapping keys already is not this commit's doing.
            boolean keepsKeys = after.isMapped()
                    || (old.isPresent()
                            && !before.orElseThrow().isMapped()
                            && mappingKeys(old.get().field()).equals(mappingKeys(field)));
            return (keepsKeys ? field : withoutMappingKeys(field))
                    .withType(withCanonicalIntervals(field.getType(), oldTypes));
        });
        TableProperty highestId = TableProperty.COLUMN_MAPPING_MAX_ID;
        boolean isStray = !after.isMapped()
                && before.filter(table -> highestId.isSet(table.metadata())).isEmpty();
        return isStray ? highestId.unset(metadata) : metadata;
    }

    /** Delta Spark uses a physical name whatever the mode, and would read the column as null. */
    private static StructField withoutMappingKeys(StructField field) {
        Map<String, JsonValue> kept = new LinkedHashMap<>(field.getMetadata().asMap());
        kept.keySet().removeAll(mappingKeys(field).keySet());
        return field.withMetadata(JsonObject.copyOf(kept));
    }

    private static Map<String, JsonValue> mappingKeys(StructField field) {
        Map<String, JsonValue> keys = new HashMap<>(field.getMetadata().asMap());
        keys.keySet().removeIf(key -> !key.startsWith(FieldKeys.COLUMN_MAPPING_PREFIX));
        return keys;
    }

    /** Keeps the field's history of types and adds to it, unless the caller has done so. */
    private static StructField withTypeChanges(SchemaDiff.Kept column, TableDefinition table) {
        StructField field = column.after().field();
        List<SchemaDiff.TypeChange> changes = column.typeChanges()
                .filter(change -> change.from() != PrimitiveType.VOID)
                .toList();
        if (!changes.stream().allMatch(change -> change.isWidening() && TypeWideningRules.isEnabled(table))) {
            return field;
        }
        List<JsonValue> history =
                new ArrayList<>(TypeWidening.recordedChanges(column.before().field()));
        changes.forEach(change -> history.add(entryFor(change)));
        return TypeWidening.recordedChanges(field).size() >= history.size()
                ? field
                : field.withMetadata(FieldKeys.TYPE_CHANGES, JsonValue.of(history));
    }

    private static JsonValue entryFor(SchemaDiff.TypeChange change) {
        JsonObject entry = JsonObject.empty()
                .with("fromType", JsonValue.of(change.from().toString()))
                .with("toType", JsonValue.of(change.to().toString()));
        return JsonValue.of(
                change.steps().isEmpty()
                        ? entry
                        : entry.with("fieldPath", JsonValue.of(change.steps().substring(1))));
    }

    private static DataType withCanonicalIntervals(DataType type, Set<DataType> inherited) {
        if (type instanceof ArrayType array) {
            return ArrayType.of(withCanonicalIntervals(array.getElementType(), inherited), array.containsNull());
        }
        if (type instanceof MapType map) {
            return MapType.of(
                    withCanonicalIntervals(map.getKeyType(), inherited),
                    withCanonicalIntervals(map.getValueType(), inherited),
                    map.valueContainsNull());
        }
        return type instanceof IntervalType interval && !inherited.contains(type) ? interval.canonical() : type;
    }
}

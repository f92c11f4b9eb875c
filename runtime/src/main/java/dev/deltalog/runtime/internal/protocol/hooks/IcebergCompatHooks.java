package dev.deltalog.runtime.internal.protocol.hooks;

import dev.deltalog.model.JsonObject;
import dev.deltalog.model.JsonValue;
import dev.deltalog.model.Metadata;
import dev.deltalog.model.types.StructField;
import dev.deltalog.model.types.StructType;
import dev.deltalog.runtime.internal.protocol.Feature;
import dev.deltalog.runtime.internal.protocol.FieldKeys;
import dev.deltalog.runtime.internal.protocol.SchemaField;
import dev.deltalog.runtime.internal.protocol.Schemas;
import dev.deltalog.runtime.internal.protocol.TableDefinition;
import dev.deltalog.runtime.internal.protocol.TableProperty;
import dev.deltalog.runtime.internal.protocol.rules.ColumnMappingRules;
import dev.deltalog.runtime.internal.protocol.rules.IcebergWriterCompatRules;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Gives the elements, keys and values of collections the ids that Iceberg compatibility needs from version 2 on. */
public final class IcebergCompatHooks implements FeatureHooks {
    /** It serves every version, since the ids' keys hold the physical names that writer compatibility chooses. */
    @Override
    public Metadata completeMetadata(Metadata proposed, @Nullable Metadata previous, @Nullable Metadata committed) {
        if (!Feature.COLUMN_MAPPING.isUsedBy(proposed)) {
            return proposed;
        }
        Metadata named = proposed;
        if (Feature.ICEBERG_WRITER_COMPAT_V1.isUsedBy(proposed)
                || Feature.ICEBERG_WRITER_COMPAT_V3.isUsedBy(proposed)) {
            named = withPhysicalNamesFromIds(
                    proposed, committed == null ? StructType.of() : Schemas.parseOrEmpty(committed));
        }
        if (!Feature.ICEBERG_COMPAT_V2.isUsedBy(named) && !Feature.ICEBERG_COMPAT_V3.isUsedBy(named)) {
            return named;
        }
        TableDefinition table = TableDefinition.of(named);
        TableDefinition before = TableDefinition.of(previous == null ? proposed : previous);
        AtomicLong highestId = new AtomicLong(ColumnMappingRules.highestId(table));
        Metadata assigned = table.withFields(column -> withNestedIds(column, before, highestId));
        return TableProperty.COLUMN_MAPPING_MAX_ID.set(assigned, highestId.get());
    }

    /** Only a column that no commit has had yet can still change its physical name. */
    private static Metadata withPhysicalNamesFromIds(Metadata metadata, StructType committed) {
        Set<String> inUse = Schemas.fields(committed, true).stream()
                .map(field -> field.field().physicalName())
                .collect(Collectors.toSet());
        return TableDefinition.of(metadata).withFields(column -> {
            long id = column.field().columnId().orElseThrow();
            return inUse.contains(column.field().physicalName())
                    ? column.field()
                    : column.field().withColumnMapping(id, IcebergWriterCompatRules.physicalName(id));
        });
    }

    private static StructField withNestedIds(SchemaField column, TableDefinition previous, AtomicLong highestId) {
        Optional<JsonObject> known = nestedIds(column)
                .or(() -> previous.atPhysicalPath(column.physicalPath()).flatMap(IcebergCompatHooks::nestedIds));
        Map<String, JsonValue> ids = new LinkedHashMap<>();
        for (String steps : column.typesByStep().keySet()) {
            String key = column.field().physicalName() + steps;
            if (!steps.isEmpty()) {
                ids.put(
                        key,
                        known.flatMap(old -> old.get(key))
                                .filter(id -> id.asLong().isPresent())
                                .orElseGet(() -> JsonValue.of(highestId.incrementAndGet())));
            }
        }
        return ids.isEmpty()
                ? column.field()
                : column.field().withMetadata(FieldKeys.NESTED_IDS, JsonValue.of(JsonObject.copyOf(ids)));
    }

    private static Optional<JsonObject> nestedIds(SchemaField field) {
        return field.get(FieldKeys.NESTED_IDS).flatMap(JsonValue::asObject);
    }
}

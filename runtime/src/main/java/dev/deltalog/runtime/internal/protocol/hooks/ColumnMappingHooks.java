package dev.deltalog.runtime.internal.protocol.hooks;

import dev.deltalog.model.Metadata;
import dev.deltalog.model.types.ArrayType;
import dev.deltalog.model.types.DataType;
import dev.deltalog.model.types.MapType;
import dev.deltalog.model.types.StructField;
import dev.deltalog.model.types.StructType;
import dev.deltalog.runtime.internal.protocol.Feature;
import dev.deltalog.runtime.internal.protocol.FieldKeys;
import dev.deltalog.runtime.internal.protocol.Schemas;
import dev.deltalog.runtime.internal.protocol.TableDefinition;
import dev.deltalog.runtime.internal.protocol.TableProperty;
import dev.deltalog.runtime.internal.protocol.rules.ColumnMappingRules;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** Gives each field of a mapped table its id and physical name. */
public final class ColumnMappingHooks implements FeatureHooks {
    /** A field that brings no mapping takes that of its namesake in the previous schema, or else a fresh one. */
    @Override
    public Metadata completeMetadata(Metadata proposed, @Nullable Metadata previous, @Nullable Metadata committed) {
        if (!Feature.COLUMN_MAPPING.isUsedBy(proposed)) {
            return proposed;
        }
        boolean filesUseLogicalNames = committed != null && !Feature.COLUMN_MAPPING.isUsedBy(committed);
        StructType schema = Schemas.parse(proposed);
        StructType before = previous == null ? StructType.of() : Schemas.parseOrEmpty(previous);
        long maxId = Math.max(
                ColumnMappingRules.highestId(TableDefinition.of(proposed)),
                previous == null ? 0 : ColumnMappingRules.highestId(TableDefinition.of(previous)));
        Assignment mapping = new Assignment(maxId, filesUseLogicalNames);
        StructType mapped = mapping.assign(schema, before);
        Metadata counted = TableProperty.COLUMN_MAPPING_MAX_ID.set(proposed, mapping.maxId);
        return mapped.equals(schema) ? counted : counted.withSchemaString(mapped.toJson());
    }

    private static final class Assignment {
        private final boolean filesUseLogicalNames;
        private long maxId;

        Assignment(long maxId, boolean filesUseLogicalNames) {
            this.maxId = maxId;
            this.filesUseLogicalNames = filesUseLogicalNames;
        }

        private StructType assign(StructType struct, StructType before) {
            Map<Long, StructField> oldById = byId(before);
            Set<Long> ids = byId(struct).keySet();
            List<StructField> fields = new ArrayList<>();
            for (StructField field : struct.getFields()) {
                Optional<StructField> old = field.columnId().isPresent()
                        ? field.columnId().map(oldById::get)
                        // A namesake whose id another field now carries was renamed, and its name is being reused.
                        : before.field(field.getName())
                                .filter(namesake -> namesake.columnId()
                                        .filter(ids::contains)
                                        .isEmpty());
                StructField mapped = mapped(field, old);
                fields.add(mapped.withType(
                        assign(field.getType(), old.map(StructField::getType).orElse(null))));
            }
            return StructType.of(fields);
        }

        private static Map<Long, StructField> byId(StructType struct) {
            Map<Long, StructField> fields = new HashMap<>();
            struct.getFields().forEach(field -> field.columnId().ifPresent(id -> fields.putIfAbsent(id, field)));
            return fields;
        }

        private StructField mapped(StructField field, Optional<StructField> old) {
            Optional<Long> oldId = old.flatMap(StructField::columnId);
            long id = field.columnId().or(() -> oldId).orElseGet(() -> ++maxId);
            if (field.getMetadata().get(FieldKeys.PHYSICAL_NAME).isPresent()) {
                return field.withColumnMapping(id, field.physicalName());
            }
            boolean inFiles = old.isPresent() && (oldId.isPresent() || filesUseLogicalNames);
            return field.withColumnMapping(id, inFiles ? old.get().physicalName() : "col-" + UUID.randomUUID());
        }

        private DataType assign(DataType type, @Nullable DataType before) {
            if (type instanceof StructType struct) {
                return assign(struct, before instanceof StructType old ? old : StructType.of());
            }
            if (type instanceof ArrayType array) {
                DataType element = before instanceof ArrayType old ? old.getElementType() : null;
                return ArrayType.of(assign(array.getElementType(), element), array.containsNull());
            }
            if (type instanceof MapType map) {
                MapType old = before instanceof MapType was ? was : null;
                return MapType.of(
                        assign(map.getKeyType(), old == null ? null : old.getKeyType()),
                        assign(map.getValueType(), old == null ? null : old.getValueType()),
                        map.valueContainsNull());
            }
            return type;
        }
    }
}

package dev.deltalog.runtime.internal.txn.rules;

import dev.deltalog.model.DeltaLogException;
import dev.deltalog.model.Metadata;
import dev.deltalog.model.Protocol;
import dev.deltalog.model.types.DataType;
import dev.deltalog.model.types.DecimalType;
import dev.deltalog.model.types.PrimitiveType;
import dev.deltalog.model.types.StructField;
import dev.deltalog.model.types.StructType;
import dev.deltalog.model.types.UnknownType;
import dev.deltalog.runtime.InvalidCommitException;
import dev.deltalog.runtime.internal.protocol.Feature;
import dev.deltalog.runtime.internal.protocol.Schemas;
import dev.deltalog.runtime.internal.protocol.TableProperty;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** What any metadata that we commit must satisfy. {@link SchemaChange} judges it against existing files. */
public final class MetadataRules {
    private static final String NEED_MAPPING = " ,;{}()\n\t=";

    private MetadataRules() {}

    public static void check(Metadata metadata, @Nullable Metadata committed) {
        StructType schema = Schemas.parse(metadata);
        StructType before = committed == null ? StructType.of() : Schemas.parseOrEmpty(committed);
        checkIdentity(metadata, committed);
        checkProperties(metadata, schema);
        checkIsolationLevel(metadata, committed);
        checkColumns(schema);
        checkPartitionColumns(metadata.getPartitionColumns(), schema);
        if (ColumnMapping.isOn(metadata)) {
            checkMapping(schema, before, committed == null ? 0 : ColumnMapping.maxId(committed, before));
        } else {
            checkNamesFitParquet(schema, before);
        }
    }

    /** The rules that tie metadata to a protocol, beyond the features that its properties turn on. */
    public static void checkAgainst(Protocol protocol, Metadata metadata, boolean newTable) {
        if (Feature.CLUSTERING.isSupported(protocol)
                && !metadata.getPartitionColumns().isEmpty()) {
            throw new InvalidCommitException("A table with the feature clustering cannot have partition columns");
        }
        if (TableProperty.ENABLE_ROW_TRACKING.isTrue(metadata)
                && TableProperty.ROW_TRACKING_SUSPENDED.isTrue(metadata)) {
            throw new InvalidCommitException(TableProperty.ENABLE_ROW_TRACKING + " and "
                    + TableProperty.ROW_TRACKING_SUSPENDED + " are both true");
        }
        if (newTable
                && !Feature.INVARIANTS.isSupported(protocol)
                && Schemas.allFields(Schemas.parse(metadata)).stream().anyMatch(field -> !field.isNullable())) {
            throw new InvalidCommitException(
                    "A column that is not nullable needs the feature invariants, which the protocol lacks");
        }
    }

    private static void checkIdentity(Metadata metadata, @Nullable Metadata committed) {
        if (committed != null
                && !committed.getId().isEmpty()
                && !committed.getId().equals(metadata.getId())) {
            throw new InvalidCommitException("metaData.id cannot change from " + committed.getId() + " to "
                    + metadata.getId() + ": readers would take this for another table. Leave it empty to keep it");
        }
    }

    static void checkPropertyValues(Metadata metadata) {
        try {
            for (TableProperty property : TableProperty.values()) {
                property.check(metadata);
            }
        } catch (DeltaLogException e) {
            throw new InvalidCommitException(String.valueOf(e.getMessage()));
        }
    }

    private static void checkProperties(Metadata metadata, StructType schema) {
        metadata.getConfiguration().forEach((key, value) -> {
            if (value == null) {
                throw new InvalidCommitException("Table property '" + key + "' is null. Remove it instead");
            }
        });

        for (TableProperty key : List.of(
                TableProperty.MATERIALIZED_ROW_ID_COLUMN, TableProperty.MATERIALIZED_ROW_COMMIT_VERSION_COLUMN)) {
            String hidden = key.text(metadata).orElse(null);
            if (schema.getFields().stream()
                    .anyMatch(field -> field.physicalName().equalsIgnoreCase(hidden))) {
                throw new InvalidCommitException("Column '" + hidden + "' has the name that " + key + " reserves");
            }
        }
    }

    /** Another level that the table has already does no harm: we are stricter. */
    private static void checkIsolationLevel(Metadata metadata, @Nullable Metadata committed) {
        String key = TableProperty.ISOLATION_LEVEL.key();
        String level = metadata.getConfiguration().get(key);
        boolean inherited = committed != null
                && Objects.equals(level, committed.getConfiguration().get(key));
        if (level != null && !inherited && !level.equalsIgnoreCase("Serializable")) {
            throw new InvalidCommitException("Table property " + key + " must be Serializable, but is '" + level + "'");
        }
    }

    private static void checkColumns(StructType schema) {
        if (schema.getFields().isEmpty()) {
            throw new InvalidCommitException("The schema has no columns");
        }
        for (DataType type : Schemas.allTypes(schema)) {
            if (type instanceof UnknownType unknown) {
                throw new InvalidCommitException("The schema has the unknown type '" + unknown.getName() + "'");
            }
        }
        for (StructType struct : Schemas.allStructs(schema)) {
            Set<String> names = new HashSet<>();
            for (String name : struct.fieldNames()) {
                if (!names.add(name.toLowerCase(Locale.ROOT))) {
                    throw new InvalidCommitException("The schema has a duplicate column '" + name + "', ignoring case");
                }
            }
        }
    }

    private static void checkPartitionColumns(List<String> names, StructType schema) {
        Set<String> seen = new HashSet<>();
        for (String name : names) {
            DataType type = schema.field(name)
                    .filter(field -> field.getName().equals(name))
                    .orElseThrow(() -> new InvalidCommitException(
                            "Partition column '" + name + "' is not among the columns " + schema.fieldNames()))
                    .getType();
            boolean scalar = type instanceof PrimitiveType || type instanceof DecimalType;
            if (!scalar || type == PrimitiveType.VARIANT || type == PrimitiveType.VOID) {
                throw new InvalidCommitException("Partition column '" + name + "' cannot be of type " + type);
            }
            if (!seen.add(name)) {
                throw new InvalidCommitException("Partition column '" + name + "' is listed twice");
            }
        }
    }

    private static void checkMapping(StructType schema, StructType before, long committedMaxId) {
        Set<Long> liveIds = Schemas.allFields(before).stream()
                .flatMap(field -> field.columnId().stream())
                .collect(Collectors.toSet());
        Set<Long> ids = new HashSet<>();
        for (StructField field : Schemas.allFields(schema)) {
            long id = field.columnId().orElseThrow();
            if (!ids.add(id)
                    || id != (int) id
                    || (id <= committedMaxId && committedMaxId > 0 && !liveIds.contains(id))) {
                throw new InvalidCommitException("Column '" + field.getName() + "' cannot have the column mapping id "
                        + id + ": it is taken, was once taken, or exceeds 32 bits. Leave it out to get a fresh one");
            }
        }
        for (StructType struct : Schemas.allStructs(schema)) {
            Set<String> names = new HashSet<>();
            for (StructField field : struct.getFields()) {
                if (!names.add(field.physicalName().toLowerCase(Locale.ROOT))) {
                    throw new InvalidCommitException(
                            "Two columns have the physical name '" + field.physicalName() + "'");
                }
            }
        }
    }

    /** Spark stops writing to a table that has such a name. One that is there already is not our doing. */
    private static void checkNamesFitParquet(StructType schema, StructType before) {
        Set<String> existing =
                Schemas.allFields(before).stream().map(StructField::getName).collect(Collectors.toSet());
        for (StructField field : Schemas.allFields(schema)) {
            String name = field.getName();
            if (!existing.contains(name) && name.chars().anyMatch(c -> NEED_MAPPING.indexOf(c) >= 0)) {
                throw new InvalidCommitException("Column '" + name + "' has white space or one of ,;{}()= in its name,"
                        + " which needs " + TableProperty.COLUMN_MAPPING_MODE + "=name");
            }
        }
    }
}

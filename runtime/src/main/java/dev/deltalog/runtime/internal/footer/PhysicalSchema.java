package dev.deltalog.runtime.internal.footer;

import static org.apache.parquet.schema.Type.Repetition.OPTIONAL;
import static org.apache.parquet.schema.Type.Repetition.REPEATED;
import static org.apache.parquet.schema.Type.Repetition.REQUIRED;

import dev.deltalog.model.DeltaLogException;
import dev.deltalog.model.JsonObject;
import dev.deltalog.model.JsonValue;
import dev.deltalog.model.types.ArrayType;
import dev.deltalog.model.types.DataType;
import dev.deltalog.model.types.MapType;
import dev.deltalog.model.types.PrimitiveType;
import dev.deltalog.model.types.StructType;
import dev.deltalog.model.types.ValueClass;
import dev.deltalog.runtime.internal.parquet.StoredTypes;
import dev.deltalog.runtime.internal.protocol.Feature;
import dev.deltalog.runtime.internal.protocol.FieldKeys;
import dev.deltalog.runtime.internal.protocol.Schemas;
import dev.deltalog.runtime.internal.protocol.TableDefinition;
import dev.deltalog.runtime.internal.protocol.TableProperty;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.parquet.schema.GroupType;
import org.apache.parquet.schema.LogicalTypeAnnotation;
import org.apache.parquet.schema.MessageType;
import org.apache.parquet.schema.Type;
import org.apache.parquet.schema.Type.Repetition;
import org.apache.parquet.schema.Types;

/** A table's columns as its data files hold them: under physical names, with field ids, and in their stored types. */
public final class PhysicalSchema {
    private final TableDefinition table;
    private final List<Node> columns;

    /**
     * A field, or the element, key or value of a collection.
     *
     * @param path the logical names, for messages
     * @param name the physical name
     * @param children in the order of {@link StoredColumn#children}
     */
    public record Node(
            List<String> path, String name, Optional<Long> id, DataType type, boolean nullable, List<Node> children) {
        String logicalName() {
            return path.get(path.size() - 1);
        }

        @Override
        public String toString() {
            return "column '" + String.join(".", path) + "'";
        }
    }

    public PhysicalSchema(TableDefinition table) {
        this.table = table;
        this.columns = fields(Schemas.parse(table.metadata()), List.of());
    }

    /** All top-level columns, in the table's order. */
    public List<Node> columns() {
        return columns;
    }

    public boolean isPartition(Node column) {
        return column.path().size() == 1
                && table.metadata().getPartitionColumns().stream().anyMatch(column.logicalName()::equalsIgnoreCase);
    }

    /** Whether data files must hold the partition columns too. */
    boolean holdsPartitionColumns() {
        return isForIceberg() || table.isActive(Feature.MATERIALIZE_PARTITION_COLUMNS);
    }

    boolean isForIceberg() {
        return table.isActive(Feature.ICEBERG_COMPAT_V1) || isForIcebergV2OrLater();
    }

    boolean isForIcebergV2OrLater() {
        return table.isActive(Feature.ICEBERG_COMPAT_V2) || table.isActive(Feature.ICEBERG_COMPAT_V3);
    }

    /** The schema for a new data file. Fails for a table that no file can be written for. */
    public MessageType toParquet() {
        boolean withPartitions =
                holdsPartitionColumns() || table.isTrue(TableProperty.WRITE_PARTITION_COLUMNS_TO_PARQUET);
        List<Node> written = Stream.concat(
                        columns.stream().filter(column -> !isPartition(column)),
                        columns.stream().filter(column -> withPartitions && isPartition(column)))
                .toList();
        return new MessageType("table", withoutVoid(written, "the table"));
    }

    private List<Node> fields(StructType struct, List<String> parent) {
        boolean mapped = table.isMapped();
        return struct.getFields().stream()
                .map(field -> {
                    String name = mapped ? field.physicalName() : field.getName();
                    List<String> path = append(parent, field.getName());
                    DataType type = field.getType().storedAs();
                    JsonObject nestedIds = field.getMetadata()
                            .get(FieldKeys.NESTED_IDS)
                            .flatMap(JsonValue::asObject)
                            .filter(unused -> mapped)
                            .orElse(JsonObject.empty());
                    Optional<Long> id = field.columnId().filter(unused -> mapped);
                    return new Node(path, name, id, type, field.isNullable(), children(type, path, name, nestedIds));
                })
                .toList();
    }

    /** {@code idKey} is the physical name of the nearest field with the steps from there, as in {@code col-1.element}. */
    private List<Node> children(DataType type, List<String> path, String idKey, JsonObject ids) {
        if (type instanceof ArrayType array) {
            return List.of(part("element", array.getElementType(), array.containsNull(), path, idKey, ids));
        }
        if (type instanceof MapType map) {
            return List.of(
                    part("key", map.getKeyType(), false, path, idKey, ids),
                    part("value", map.getValueType(), map.valueContainsNull(), path, idKey, ids));
        }
        return type instanceof StructType struct ? fields(struct, path) : List.of();
    }

    private Node part(
            String name, DataType declared, boolean nullable, List<String> parent, String parentKey, JsonObject ids) {
        List<String> path = append(parent, name);
        String key = parentKey + "." + name;
        DataType type = declared.storedAs();
        return new Node(
                path, name, ids.get(key).flatMap(JsonValue::asLong), type, nullable, children(type, path, key, ids));
    }

    static List<String> append(List<String> path, String name) {
        return Stream.concat(path.stream(), Stream.of(name)).toList();
    }

    private static List<Type> withoutVoid(List<Node> fields, Object owner) {
        List<Type> stored = fields.stream()
                .filter(field -> field.type() != PrimitiveType.VOID)
                .map(PhysicalSchema::toParquet)
                .toList();
        if (stored.isEmpty()) {
            throw unwritable(owner + " has no field that a data file would hold");
        }
        return stored;
    }

    private static Type toParquet(Node node) {
        Type type = withoutId(node, node.nullable() ? OPTIONAL : REQUIRED);
        return node.id().map(id -> type.withId(Math.toIntExact(id))).orElse(type);
    }

    private static Type withoutId(Node node, Repetition repetition) {
        DataType type = node.type();
        if (type instanceof StructType) {
            return new GroupType(repetition, node.name(), withoutVoid(node.children(), node));
        }
        if (type instanceof ArrayType || type instanceof MapType) {
            if (holdsVoid(node)) {
                throw unwritable(node + " has a void inside an array or a map");
            }
            boolean isArray = type instanceof ArrayType;
            return Types.buildGroup(repetition)
                    .as(isArray ? LogicalTypeAnnotation.listType() : LogicalTypeAnnotation.mapType())
                    .addField(
                            new GroupType(REPEATED, isArray ? "list" : "key_value", withoutVoid(node.children(), node)))
                    .named(node.name());
        }
        if (type == PrimitiveType.VARIANT) {
            return new GroupType(
                    repetition,
                    node.name(),
                    StoredTypes.leaf("value", PrimitiveType.BINARY, REQUIRED),
                    StoredTypes.leaf("metadata", PrimitiveType.BINARY, REQUIRED));
        }
        if (type.valueClass() == ValueClass.NONE) {
            throw unwritable(node + " is of type " + type + ", whose Parquet form this library does not know");
        }
        return StoredTypes.leaf(node.name(), type, repetition);
    }

    private static boolean holdsVoid(Node node) {
        return node.type() == PrimitiveType.VOID || node.children().stream().anyMatch(PhysicalSchema::holdsVoid);
    }

    private static DeltaLogException unwritable(String reason) {
        return new DeltaLogException("There is no Parquet schema for this table: " + reason);
    }
}

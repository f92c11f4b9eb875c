package dev.deltalog.runtime.internal.footer;

import dev.deltalog.model.types.DataType;
import dev.deltalog.model.types.PrimitiveType;
import dev.deltalog.model.types.StructField;
import dev.deltalog.model.types.StructType;
import dev.deltalog.runtime.TableProperties.ColumnMappingMode;
import dev.deltalog.runtime.internal.parquet.format.Field;
import dev.deltalog.runtime.internal.parquet.format.Footer;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.parquet.format.SchemaElement;

/**
 * A field of a data file, whichever of Parquet's layouts its lists and maps have.
 *
 * @param children the fields of a struct, the element of an array, or the key and the value of a map
 */
public record StoredColumn(Field field, Shape shape, List<StoredColumn> children) {
    /** What a field holds. */
    public enum Shape {
        LEAF,
        STRUCT,
        ARRAY,
        MAP,
        /** A group that claims to be a list or a map, and is not laid out as one. */
        MALFORMED
    }

    /** A whole file's columns, as one struct. */
    public static StoredColumn rootOf(Footer footer) {
        return single(footer.schema());
    }

    /** The same, from a file's schema alone. */
    public static StoredColumn rootOf(Field schema) {
        return single(schema);
    }

    /** A repeated field outside a list or a map is an array of itself. */
    private static StoredColumn of(Field field) {
        return field.isRepeated() ? new StoredColumn(field, Shape.ARRAY, List.of(single(field))) : single(field);
    }

    private static StoredColumn single(Field field) {
        if (field.isLeaf()) {
            return new StoredColumn(field, Shape.LEAF, List.of());
        }
        String annotation = LeafTypes.annotation(field.element());
        boolean isList = annotation.equals("LIST");
        if (!isList && !annotation.startsWith("MAP")) {
            return new StoredColumn(field, Shape.STRUCT, childrenOf(field));
        }
        Field entries = field.children().size() == 1 ? field.children().get(0) : null;
        if (entries == null
                || !entries.isRepeated()
                || (!isList && entries.children().size() != 2)) {
            return new StoredColumn(field, Shape.MALFORMED, List.of());
        }
        if (isList && isOwnElement(entries, field)) {
            return new StoredColumn(field, Shape.ARRAY, List.of(single(entries)));
        }
        return new StoredColumn(field, isList ? Shape.ARRAY : Shape.MAP, childrenOf(entries));
    }

    /** The format's rules for the lists of two levels that Avro and Thrift write. */
    private static boolean isOwnElement(Field entries, Field list) {
        return entries.children().size() != 1
                || entries.name().equals("array")
                || entries.name().equals(list.name() + "_tuple");
    }

    private static List<StoredColumn> childrenOf(Field group) {
        return group.children().stream().map(StoredColumn::of).toList();
    }

    public String name() {
        return field.name();
    }

    /**
     * Finds each of a struct's fields among this one's children as Delta Spark does: by field id or by name, ignoring case.
     *
     * @return the table's fields that are stored, in its order
     */
    public Map<StructField, StoredColumn> match(StructType struct, ColumnMappingMode mode) {
        Map<Object, StoredColumn> byKey = new HashMap<>();
        for (StoredColumn child : children) {
            byKey.put(FileSchemas.folded(child.name()), child);
            child.id().ifPresent(id -> byKey.put(id, child));
        }
        Map<StructField, StoredColumn> found = new LinkedHashMap<>();
        for (StructField field : struct.getFields()) {
            StoredColumn stored =
                    mode == ColumnMappingMode.ID && field.columnId().isPresent()
                            ? byKey.get(field.columnId().get())
                            : byKey.get(FileSchemas.folded(
                                    mode == ColumnMappingMode.NONE ? field.getName() : field.physicalName()));
            if (stored != null) {
                found.put(field, stored);
            }
        }
        return found;
    }

    public Optional<Long> id() {
        SchemaElement element = field.element();
        return element.isSetField_id() ? Optional.of((long) element.getField_id()) : Optional.empty();
    }

    /** The Delta type of a leaf, if it has one. */
    public Optional<DataType> leafType() {
        return shape == Shape.LEAF ? Optional.ofNullable(LeafTypes.of(field.element())) : Optional.empty();
    }

    /** Whether the column is laid out as a variant. Older writers do not annotate one. */
    boolean mayBeVariant() {
        return shape == Shape.STRUCT
                && field.child("metadata") != null
                && (field.child("value") != null || isShredded())
                && children.stream()
                        .allMatch(child -> child.name().equals("typed_value")
                                || (List.of("metadata", "value").contains(child.name())
                                        && child.leafType().equals(Optional.of(PrimitiveType.BINARY))));
    }

    boolean isShredded() {
        return field.child("typed_value") != null;
    }

    /** What the column holds, for a message. */
    String describe() {
        return switch (shape) {
            case LEAF ->
                leafType()
                        .map(DataType::toString)
                        .orElseGet(() -> "Parquet's " + field.element().getType() + " ("
                                + LeafTypes.annotation(field.element()) + ")");
            case STRUCT -> "a struct";
            case ARRAY -> "an array";
            case MAP -> "a map";
            case MALFORMED -> "a malformed list or map";
        };
    }
}

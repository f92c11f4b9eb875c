package dev.deltalog.runtime.internal.protocol;

import dev.deltalog.model.JsonValue;
import dev.deltalog.model.types.ArrayType;
import dev.deltalog.model.types.DataType;
import dev.deltalog.model.types.MapType;
import dev.deltalog.model.types.StructField;
import dev.deltalog.model.types.StructType;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A field at any depth of a schema. A path enters an array through {@code element}, and a map through {@code key} or
 * {@code value}.
 *
 * @param physicalPath the same as {@code path}, unless the table has column mapping
 * @param parent the nearest enclosing field
 */
public record SchemaField(
        List<String> path,
        List<String> physicalPath,
        StructField field,
        @Nullable SchemaField parent) {
    public DataType type() {
        return field.getType();
    }

    /** The value of a key in the field's metadata. */
    public Optional<JsonValue> get(String key) {
        return field.getMetadata().get(key);
    }

    public boolean has(String key) {
        return get(key).isPresent();
    }

    /** The path of this field, and those of the fields around it. */
    public Stream<List<String>> enclosingPaths() {
        return Stream.concat(Stream.of(path), parent == null ? Stream.empty() : parent.enclosingPaths());
    }

    /** Whether the field and all around it are {@code NOT NULL}. A null struct counts as a null in each of its fields. */
    public boolean isNeverNull() {
        return !field.isNullable() && (parent == null || parent.isNeverNull());
    }

    /** Whether an array or a map lies on the way to the field. */
    public boolean isInCollection() {
        return parent != null && (!(parent.type() instanceof StructType) || parent.isInCollection());
    }

    /** The field's type and those of its elements, keys and values, each by the steps that lead to it, as in {@code .element.key}. */
    public Map<String, DataType> typesByStep() {
        Map<String, DataType> types = new LinkedHashMap<>();
        collect("", type(), types);
        return types;
    }

    /** The field as a message names it. */
    @Override
    public String toString() {
        return "column '" + String.join(".", path) + "'";
    }

    private static void collect(String steps, DataType type, Map<String, DataType> types) {
        types.put(steps, type);
        if (type instanceof ArrayType array) {
            collect(steps + ".element", array.getElementType(), types);
        } else if (type instanceof MapType map) {
            collect(steps + ".key", map.getKeyType(), types);
            collect(steps + ".value", map.getValueType(), types);
        }
    }
}

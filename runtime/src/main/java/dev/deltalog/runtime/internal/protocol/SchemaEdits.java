package dev.deltalog.runtime.internal.protocol;

import dev.deltalog.model.DeltaLogException;
import dev.deltalog.model.internal.SqlTokeniser;
import dev.deltalog.model.types.ArrayType;
import dev.deltalog.model.types.DataType;
import dev.deltalog.model.types.MapType;
import dev.deltalog.model.types.StructField;
import dev.deltalog.model.types.StructType;
import dev.deltalog.runtime.internal.text.Texts;
import java.util.List;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/** Changes of columns at any depth. A path enters an array through {@code element}, and a map through {@code key} or {@code value}. */
public final class SchemaEdits {
    private SchemaEdits() {}

    public static StructType add(StructType schema, List<String> parent, StructField column) {
        return edit(schema, parent, struct -> struct.add(column));
    }

    public static StructType rename(StructType schema, List<String> path, String name) {
        return replace(schema, path, column -> Stream.of(column.withName(name)));
    }

    public static StructType drop(StructType schema, List<String> path) {
        return replace(schema, path, column -> Stream.empty());
    }

    /** A whole new struct would drop, add and rename fields unnoticed, and lose their comments and mapping. */
    public static StructType retype(StructType schema, List<String> path, DataType type) {
        return change(schema, path, column -> {
            if (Stream.of(column.getType(), type)
                    .anyMatch(one -> !parts(one).getFields().isEmpty())) {
                throw new DeltaLogException("column '" + String.join(".", path) + "' cannot change from "
                        + column.getType().toSql() + " to " + type.toSql()
                        + " as a whole. Name the field, element, key or value that changes");
            }
            return column.withType(type);
        });
    }

    public static StructType dropNotNull(StructType schema, List<String> path) {
        return change(schema, path, column -> column.withNullable(true));
    }

    /** Unlike {@link #replace}, this also reaches the parts of arrays and maps. */
    private static StructType change(DataType schema, List<String> path, UnaryOperator<StructField> change) {
        return (StructType) changePart(schema, path, 0, change);
    }

    private static DataType changePart(DataType type, List<String> path, int depth, UnaryOperator<StructField> change) {
        return withParts(
                type,
                replaceAt(
                        parts(type),
                        path,
                        depth,
                        part -> Stream.of(
                                depth == path.size() - 1
                                        ? change.apply(part)
                                        : part.withType(changePart(part.getType(), path, depth + 1, change)))));
    }

    public static List<String> path(String text) {
        return SqlTokeniser.dottedNames(text)
                .orElseThrow(() ->
                        new DeltaLogException(Texts.quote(text) + " is not a column's path, such as s.x or `a.b`"));
    }

    public static boolean has(DataType type, List<String> path) {
        return path.isEmpty()
                || parts(type)
                        .field(path.get(0))
                        .filter(part -> has(part.getType(), path.subList(1, path.size())))
                        .isPresent();
    }

    private static StructType replace(
            StructType schema, List<String> path, Function<StructField, Stream<StructField>> change) {
        int last = path.size() - 1;
        return edit(schema, path.subList(0, last), struct -> replaceAt(struct, path, last, change));
    }

    private static StructType edit(StructType schema, List<String> path, UnaryOperator<StructType> change) {
        return path.isEmpty()
                ? change.apply(schema)
                : change(schema, path, column -> {
                    if (column.getType() instanceof StructType struct) {
                        return column.withType(change.apply(struct));
                    }
                    throw new DeltaLogException("column '" + String.join(".", path) + "' is no struct, but "
                            + column.getType().toSql());
                });
    }

    /** The reverse of {@link #parts}. */
    private static DataType withParts(DataType type, StructType parts) {
        List<StructField> fields = parts.getFields();
        if (type instanceof ArrayType) {
            return ArrayType.of(fields.get(0).getType(), fields.get(0).isNullable());
        }
        if (type instanceof MapType) {
            if (fields.get(0).isNullable()) {
                throw new DeltaLogException("the key of a map cannot be null");
            }
            return MapType.of(
                    fields.get(0).getType(),
                    fields.get(1).getType(),
                    fields.get(1).isNullable());
        }
        return parts;
    }

    private static StructType replaceAt(
            StructType struct, List<String> path, int depth, Function<StructField, Stream<StructField>> change) {
        StructField found = struct.field(path.get(depth))
                .orElseThrow(() -> new DeltaLogException("there is no column '"
                        + String.join(".", path.subList(0, depth + 1)) + "'. The names at that level are "
                        + Texts.shorten(struct.fieldNames().toString())));
        return StructType.of(struct.getFields().stream()
                .flatMap(field -> field.equals(found) ? change.apply(field) : Stream.of(field))
                .toList());
    }

    /** What a path can enter in a type, as the fields of a struct. */
    private static StructType parts(DataType type) {
        if (type instanceof ArrayType array) {
            return StructType.of().add(StructField.of("element", array.getElementType(), array.containsNull()));
        }
        if (type instanceof MapType map) {
            return StructType.of()
                    .add(StructField.of("key", map.getKeyType(), false))
                    .add(StructField.of("value", map.getValueType(), map.valueContainsNull()));
        }
        return type instanceof StructType struct ? struct : StructType.of();
    }
}

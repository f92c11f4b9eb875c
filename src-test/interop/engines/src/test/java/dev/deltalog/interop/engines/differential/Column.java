package dev.deltalog.interop.engines.differential;

import dev.deltalog.model.types.ArrayType;
import dev.deltalog.model.types.DataType;
import dev.deltalog.model.types.MapType;
import dev.deltalog.model.types.StructField;
import dev.deltalog.model.types.StructType;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The path to a field. As in SQL, it enters an array by {@code element}, and a map by {@code key} or {@code value}. */
record Column(List<String> path) {
    static final Column ROOT = new Column(List.of());

    /** What a type holds, with an array's element and a map's key and value as fields. */
    static List<StructField> children(DataType type) {
        if (type instanceof ArrayType array) {
            return List.of(StructField.of("element", array.getElementType(), array.containsNull()));
        }
        if (type instanceof MapType map) {
            return List.of(
                    StructField.of("key", map.getKeyType(), false),
                    StructField.of("value", map.getValueType(), map.valueContainsNull()));
        }
        return type instanceof StructType struct ? struct.getFields() : List.of();
    }

    /** Every column of a schema, at any depth. */
    static List<Column> all(StructType schema) {
        return ROOT.below(schema, type -> true).toList();
    }

    /** The columns that no array or map encloses, which an expression can name. */
    static List<Column> addressable(StructType schema) {
        return ROOT.below(schema, StructType.class::isInstance).toList();
    }

    private Stream<Column> below(DataType type, Predicate<DataType> entered) {
        return children(type).stream().filter(field -> entered.test(type)).flatMap(field -> {
            Column child = child(field.getName());
            return Stream.concat(Stream.of(child), child.below(field.getType(), entered));
        });
    }

    Column child(String name) {
        return new Column(Stream.concat(path.stream(), Stream.of(name)).toList());
    }

    Column parent() {
        return new Column(path.subList(0, path.size() - 1));
    }

    String name() {
        return path.get(path.size() - 1);
    }

    Optional<StructField> in(StructType schema) {
        Optional<StructField> field = Optional.of(StructField.of("", schema));
        for (String name : path) {
            field = field.flatMap(outer -> children(outer.getType()).stream()
                    .filter(inner -> inner.getName().equals(name))
                    .findFirst());
        }
        return field;
    }

    DataType typeIn(StructType schema) {
        return in(schema).orElseThrow().getType();
    }

    boolean isStructIn(StructType schema) {
        return in(schema).filter(field -> field.getType() instanceof StructType).isPresent();
    }

    /** Whether this struct has a field of that name in any case. A {@code StructType} cannot hold two. */
    boolean has(String name, StructType schema) {
        return children(typeIn(schema)).stream()
                .anyMatch(field -> field.getName().equalsIgnoreCase(name));
    }

    /** Whether this is a field of a struct, and not an element, a key or a value. */
    boolean isFieldIn(StructType schema) {
        return in(schema).isPresent() && parent().isStructIn(schema);
    }

    Optional<Object> valueIn(Map<String, Object> row) {
        Optional<Object> value = Optional.of(row);
        for (String name : path) {
            value = value.map(struct -> Values.struct(struct).get(name));
        }
        return value;
    }

    /** The schema with this column replaced by what the edit makes of it, which may be nothing. */
    StructType edit(StructType schema, Function<StructField, List<StructField>> edit) {
        return (StructType) edit(schema, 0, edit);
    }

    private DataType edit(DataType type, int depth, Function<StructField, List<StructField>> edit) {
        List<StructField> fields = new ArrayList<>();
        for (StructField field : children(type)) {
            if (!field.getName().equals(path.get(depth))) {
                fields.add(field);
            } else if (depth == path.size() - 1) {
                fields.addAll(edit.apply(field));
            } else {
                fields.add(field.withType(edit(field.getType(), depth + 1, edit)));
            }
        }
        if (type instanceof ArrayType) {
            return ArrayType.of(fields.get(0).getType(), fields.get(0).isNullable());
        }
        return type instanceof MapType
                ? MapType.of(
                        fields.get(0).getType(),
                        fields.get(1).getType(),
                        fields.get(1).isNullable())
                : StructType.of(fields);
    }

    /** The path in SQL, with backticks only where they are needed. */
    @Override
    public String toString() {
        return path.stream().map(Sql::name).collect(Collectors.joining("."));
    }
}

package dev.deltalog.model.types;

import dev.deltalog.model.DeltaLogException;
import dev.deltalog.model.JsonObject;
import dev.deltalog.model.JsonValue;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;

/** Reads the JSON form of a type. A missing nullability flag reads as nullable, and missing metadata as empty. */
final class SchemaReader {
    private static final Map<String, PrimitiveType> PRIMITIVES = primitivesByName();
    private static final String DECIMAL_OPENING = "decimal(";

    private SchemaReader() {}

    static DataType read(String json) {
        JsonValue tree;
        try {
            tree = JsonValue.parse(json);
        } catch (DeltaLogException e) {
            throw new DeltaLogException("Invalid schema: " + e.getMessage(), e);
        }
        return type(tree, "");
    }

    static DataType type(JsonValue json, String column) {
        Optional<String> name = json.asString();
        if (name.isPresent()) {
            return named(name.get(), json);
        }
        JsonObject object = json.asObject().orElseThrow(() -> invalid(column, "a type must be a name or an object"));
        String kind = required(object, "type", JsonValue::asString, "a string", column);
        return switch (kind) {
            case "struct" -> struct(object, column);
            case "array" ->
                ArrayType.of(
                        part(object, "elementType", child(column, "element")), flag(object, "containsNull", column));
            case "map" ->
                MapType.of(
                        part(object, "keyType", child(column, "key")),
                        part(object, "valueType", child(column, "value")),
                        flag(object, "valueContainsNull", column));
            case "variant" -> object.asMap().size() == 1 ? PrimitiveType.VARIANT : new UnknownType(kind, json);
            default -> new UnknownType(kind, json);
        };
    }

    private static DataType named(String name, JsonValue json) {
        PrimitiveType primitive = PRIMITIVES.get(name);
        if (primitive != null) {
            return primitive;
        }
        if (name.equals("decimal")) {
            // Spark's default for a decimal without parameters.
            return DecimalType.of(10, 0);
        }
        int comma = name.indexOf(',');
        if (name.startsWith(DECIMAL_OPENING) && name.endsWith(")") && comma > 0) {
            int precision = smallNumber(name.substring(DECIMAL_OPENING.length(), comma));
            int scale = smallNumber(name.substring(comma + 1, name.length() - 1));
            if (DecimalType.isValid(precision, scale)) {
                return DecimalType.of(precision, scale);
            }
        }
        return IntervalType.named(name)
                .or(() -> GeospatialType.named(name))
                .orElseGet(() -> new UnknownType(name, json));
    }

    private static int smallNumber(String text) {
        try {
            return Integer.parseInt(text.strip());
        } catch (NumberFormatException e) {
            return -1;
        }
    }

    private static StructType struct(JsonObject object, String column) {
        List<StructField> fields = new ArrayList<>();
        for (JsonValue json : required(object, "fields", JsonValue::asArray, "an array", column)) {
            fields.add(field(json, column, fields.size() + 1));
        }
        return new StructType(fields);
    }

    static StructField field(JsonValue json, String parent, int position) {
        JsonObject field = json.asObject().orElseThrow(() -> invalid(parent, "each field must be an object"));
        String name = required(field, "name", JsonValue::asString, "a string", child(parent, "#" + position));
        String column = child(parent, name);
        JsonObject metadata = optional(field, "metadata", JsonValue::asObject, "an object", column)
                .orElse(JsonObject.empty());
        return new StructField(name, part(field, "type", column), flag(field, "nullable", column), metadata);
    }

    private static DataType part(JsonObject object, String key, String column) {
        return type(required(object, key, Optional::of, "a type", column), column);
    }

    private static boolean flag(JsonObject object, String key, String column) {
        return optional(object, key, JsonValue::asBoolean, "true or false", column)
                .orElse(true);
    }

    private static <T> T required(
            JsonObject object, String key, Function<JsonValue, Optional<T>> as, String expected, String column) {
        return optional(object, key, as, expected, column)
                .orElseThrow(() -> invalid(column, "'" + key + "' is missing"));
    }

    private static <T> Optional<T> optional(
            JsonObject object, String key, Function<JsonValue, Optional<T>> as, String expected, String column) {
        return object.get(key)
                .filter(value -> !value.equals(JsonValue.NULL))
                .map(value -> as.apply(value).orElseThrow(() -> invalid(column, "'" + key + "' must be " + expected)));
    }

    private static String child(String column, String name) {
        return column.isEmpty() ? name : column + "." + name;
    }

    private static DeltaLogException invalid(String column, String problem) {
        return new DeltaLogException(
                "Invalid schema" + (column.isEmpty() ? "" : " at column " + column) + ": " + problem);
    }

    private static Map<String, PrimitiveType> primitivesByName() {
        Map<String, PrimitiveType> byName = new HashMap<>();
        for (PrimitiveType type : PrimitiveType.values()) {
            byName.put(type.toString(), type);
        }
        // Spark 2 and 3.0 wrote void under this name.
        byName.put("null", PrimitiveType.VOID);
        return Map.copyOf(byName);
    }
}

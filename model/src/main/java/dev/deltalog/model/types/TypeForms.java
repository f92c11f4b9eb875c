package dev.deltalog.model.types;

import dev.deltalog.model.JsonObject;
import dev.deltalog.model.JsonValue;
import dev.deltalog.model.internal.json.JsonForm;
import dev.deltalog.model.internal.json.WireSchema;
import java.util.Locale;

/** The JSON forms of the schema types: what a {@code schemaString} holds. */
final class TypeForms {
    private TypeForms() {}

    public static class OfType implements JsonForm<DataType> {
        @Override
        public JsonValue write(DataType type) {
            Nesting.check(type);
            return SchemaWriter.write(type);
        }

        @Override
        public DataType read(JsonValue json) {
            return SchemaReader.type(json, "");
        }

        @Override
        public WireSchema jsonSchema(Class<?> type) {
            if (type == StructType.class) {
                return WireSchema.of(type, """
                    {"type": "object", "required": ["type", "fields"], "properties": {
                      "type": {"type": "string", "const": "struct"}, "fields": {"type": "array", "items": {"$ref": 0}}}}""", StructField.class);
            }
            if (type == ArrayType.class) {
                return WireSchema.of(type, """
                    {"type": "object", "required": ["type", "elementType"], "properties": {
                      "type": {"type": "string", "const": "array"}, "elementType": {"$ref": 0},
                      "containsNull": {"type": "boolean"}}}""", DataType.class);
            }
            if (type == MapType.class) {
                return WireSchema.of(type, """
                    {"type": "object", "required": ["type", "keyType", "valueType"], "properties": {
                      "type": {"type": "string", "const": "map"}, "keyType": {"$ref": 0}, "valueType": {"$ref": 0},
                      "valueContainsNull": {"type": "boolean"}}}""", DataType.class);
            }
            if (type != DataType.class && type != UnknownType.class) {
                return WireSchema.ofString(type, "A type's name, such as long or decimal(10,2).");
            }
            return WireSchema.of(type, """
                    {"oneOf": [{"type": "string"}, {"$ref": 0}, {"$ref": 1}, {"$ref": 2},
                      {"type": "object", "description": "A type that this release does not know.", "required": ["type"],
                       "properties": {"type": {"type": "string", "not": {"enum": ["struct", "array", "map"]}}}}]}""", StructType.class, ArrayType.class, MapType.class);
        }
    }

    /** It also reads the constant's name, which a mapper writes for any other enum. */
    public static final class OfPrimitive extends OfType {
        @Override
        public DataType read(JsonValue json) {
            return super.read(json.asString()
                    .map(name -> JsonValue.of(name.toLowerCase(Locale.ROOT)))
                    .orElse(json));
        }
    }

    public static final class OfField implements JsonForm<StructField> {
        @Override
        public JsonValue write(StructField field) {
            Nesting.check(field.getType());
            return SchemaWriter.field(field);
        }

        @Override
        public StructField read(JsonValue json) {
            return SchemaReader.field(json, "", 1);
        }

        @Override
        public WireSchema jsonSchema(Class<?> type) {
            return WireSchema.of(type, """
                    {"type": "object", "required": ["name", "type"], "properties": {
                      "name": {"type": "string"}, "type": {"$ref": 0}, "nullable": {"type": "boolean"},
                      "metadata": {"$ref": 1}}}""", DataType.class, JsonObject.class);
        }
    }
}

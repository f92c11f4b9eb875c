package dev.deltalog.model.types;

import dev.deltalog.model.JsonValue;
import dev.deltalog.model.internal.json.JsonForm;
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
    }
}

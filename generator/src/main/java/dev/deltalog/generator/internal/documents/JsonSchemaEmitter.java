package dev.deltalog.generator.internal.documents;

import dev.deltalog.generator.internal.analysis.FieldModel;
import dev.deltalog.generator.internal.analysis.FieldType;
import dev.deltalog.generator.internal.analysis.RecordModel;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Emits a JSON Schema that accepts what the codecs read: unknown fields pass, and null stands for absent. */
final class JsonSchemaEmitter {
    private final List<RecordModel> models;

    private JsonSchemaEmitter(List<RecordModel> models) {
        this.models = models;
    }

    static String emit(RecordModel root, List<RecordModel> models) {
        JsonSchemaEmitter emitter = new JsonSchemaEmitter(models);
        Map<String, Object> definitions = new LinkedHashMap<>();
        models.forEach(model -> definitions.put(emitter.nameOf(model), emitter.definitionOf(model)));
        Map<String, Object> schema = object("$schema", "https://json-schema.org/draft/2020-12/schema");
        schema.put(
                "$comment",
                "Generated from the schema interfaces in " + root.schema().packageName() + ".");
        schema.put("title", root.value().simpleName());
        schema.putAll(emitter.referenceTo(root));
        schema.put("$defs", definitions);
        return JsonPrinter.print(schema);
    }

    private Map<String, Object> definitionOf(RecordModel model) {
        Map<String, Object> properties = new LinkedHashMap<>();
        for (FieldModel field : model.fields()) {
            Map<String, Object> property = described(field.javadoc());
            if (!model.freeForm()) {
                property.putAll(constraintsOf(field));
            }
            properties.put(field.wireName(), property);
        }
        Map<String, Object> definition = described(model.javadoc());
        definition.put("type", "object");
        definition.put("properties", properties);
        List<String> required = model.fields().stream()
                .filter(FieldModel::isRequiredOnWire)
                .map(FieldModel::wireName)
                .toList();
        if (!required.isEmpty()) {
            definition.put("required", required);
        }
        if (model.oneOf()) {
            definition.put("oneOf", atMostOneField(model));
        }
        return definition;
    }

    /** One case for each field being set, and one for none. Two set fields match two cases, which fails. */
    private static List<Object> atMostOneField(RecordModel model) {
        List<Object> cases = new ArrayList<>();
        Map<String, Object> allAbsent = new LinkedHashMap<>();
        for (FieldModel field : model.fields()) {
            Map<String, Object> set = object("required", List.of(field.wireName()));
            set.put("properties", object(field.wireName(), notNull()));
            cases.add(set);
            allAbsent.put(field.wireName(), object("type", "null"));
        }
        cases.add(object("properties", allAbsent));
        return cases;
    }

    private Map<String, Object> constraintsOf(FieldModel field) {
        boolean required = field.isRequiredOnWire();
        if (field.type() == FieldType.Scalar.JSON_VALUE) {
            return required ? notNull() : Map.of();
        }
        if (field.jsonText()) {
            return object("type", required ? List.of("string", "object") : List.of("string", "object", "null"));
        }
        Map<String, Object> present = constraintsOf(field.type());
        if (required) {
            return present;
        }
        Object type = present.get("type");
        if (type == null) {
            return object("anyOf", List.of(present, object("type", "null")));
        }
        present.put("type", List.of(type, "null"));
        return present;
    }

    private Map<String, Object> constraintsOf(FieldType type) {
        if (type instanceof FieldType.ListOf list) {
            return typeWith("array", "items", constraintsOf(list.element()));
        }
        if (type instanceof FieldType.Nested nested) {
            return referenceTo(nested.record());
        }
        return switch ((FieldType.Scalar) type) {
            case STRING -> object("type", "string");
            case BOOLEAN -> object("type", "boolean");
            case INT -> integer(Integer.MIN_VALUE, Integer.MAX_VALUE);
            case LONG -> integer(Long.MIN_VALUE, Long.MAX_VALUE);
            case DOUBLE -> object("type", "number");
            case STRING_MAP -> typeWith("object", "additionalProperties", object("type", List.of("string", "null")));
            case JSON_OBJECT -> object("type", "object");
            case JSON_VALUE -> Map.of();
        };
    }

    private Map<String, Object> referenceTo(RecordModel model) {
        return object("$ref", "#/$defs/" + nameOf(model));
    }

    /** The simple name, unless a type from another package has it too. */
    private String nameOf(RecordModel model) {
        String name = model.value().simpleName();
        long namesakes = models.stream()
                .filter(other -> other.value().simpleName().equals(name))
                .count();
        return namesakes == 1 ? name : model.value().canonicalName();
    }

    private static Map<String, Object> notNull() {
        return object("not", object("type", "null"));
    }

    private static Map<String, Object> integer(long minimum, long maximum) {
        Map<String, Object> integer = typeWith("integer", "minimum", minimum);
        integer.put("maximum", maximum);
        return integer;
    }

    private static Map<String, Object> typeWith(String type, String keyword, Object value) {
        Map<String, Object> constraints = object("type", type);
        constraints.put(keyword, value);
        return constraints;
    }

    private static Map<String, Object> described(String javadoc) {
        String text = String.join(" ", Javadocs.paragraphs(javadoc));
        return text.isEmpty() ? new LinkedHashMap<>() : object("description", text);
    }

    private static Map<String, Object> object(String name, Object value) {
        Map<String, Object> object = new LinkedHashMap<>();
        object.put(name, value);
        return object;
    }
}

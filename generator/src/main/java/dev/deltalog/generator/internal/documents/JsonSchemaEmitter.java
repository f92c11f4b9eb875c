package dev.deltalog.generator.internal.documents;

import dev.deltalog.generator.internal.analysis.EnumModel;
import dev.deltalog.generator.internal.analysis.FieldModel;
import dev.deltalog.generator.internal.analysis.FieldType;
import dev.deltalog.generator.internal.analysis.RecordModel;
import dev.deltalog.generator.internal.analysis.SchemaModel;
import dev.deltalog.generator.internal.analysis.TypeModel;
import dev.deltalog.generator.internal.analysis.UnionModel;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * Emits JSON Schemas. A package's document accepts what the codecs read: unknown fields pass, and null stands for absent.
 * A codec's own schema describes what it writes.
 */
public final class JsonSchemaEmitter {
    private final List<? extends TypeModel> models;
    private final boolean asWritten;

    private JsonSchemaEmitter(List<? extends TypeModel> models, boolean asWritten) {
        this.models = models;
        this.asWritten = asWritten;
    }

    /** The lines of a codec's own schema, in which each {@code $ref} is an index into the parts. */
    public static List<String> emitWritten(SchemaModel model, List<SchemaModel> parts) {
        return JsonPrinter.print(new JsonSchemaEmitter(parts, true).definitionOf(model))
                .lines()
                .map(String::strip)
                .toList();
    }

    static String emit(SchemaModel root, List<TypeModel> models) {
        JsonSchemaEmitter emitter = new JsonSchemaEmitter(models, false);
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

    private Map<String, Object> definitionOf(TypeModel model) {
        Map<String, Object> definition = described(model.javadoc());
        if (model instanceof RecordModel record && record.array()) {
            definition.putAll(constraintsOf(record.fields().get(0).type()));
        } else if (model instanceof RecordModel record) {
            defineRecord(record, definition);
        } else if (model instanceof UnionModel union) {
            defineUnion(union, definition);
        } else if (model instanceof EnumModel names) {
            definition.putAll(typeWith("string", names.open() ? "examples" : "enum", names.wireNames()));
        }
        return definition;
    }

    private void defineUnion(UnionModel union, Map<String, Object> definition) {
        List<Object> cases = new ArrayList<>();
        union.tagged().forEach((tag, member) -> cases.add(caseOf(union, member, object("const", tag))));
        Map<String, Object> untagged =
                object("not", object("enum", List.copyOf(union.tagged().keySet())));
        union.otherwise().ifPresent(member -> cases.add(caseOf(union, member, untagged)));
        definition.putAll(typeWith("object", "required", List.of(union.discriminator())));
        definition.put("oneOf", cases);
    }

    private Map<String, Object> caseOf(UnionModel union, RecordModel member, Map<String, Object> discriminator) {
        if (asWritten) {
            // OpenAPI 3.0 ignores whatever stands beside a reference.
            return member.tag().isPresent()
                    ? referenceTo(member)
                    : object(
                            "allOf",
                            List.of(
                                    referenceTo(member),
                                    object("properties", object(union.discriminator(), discriminator))));
        }
        Map<String, Object> constraints = referenceTo(member);
        constraints.put("properties", object(union.discriminator(), discriminator));
        return constraints;
    }

    private void defineRecord(RecordModel model, Map<String, Object> definition) {
        Map<String, Object> properties = new LinkedHashMap<>();
        model.tag()
                .ifPresent(tag -> properties.put(
                        tag.discriminator(),
                        asWritten ? typeWith("string", "const", tag.value()) : orNull(object("const", tag.value()))));
        for (FieldModel field : model.fields()) {
            Map<String, Object> property = described(field.javadoc());
            if (asWritten || !model.freeForm()) {
                constraintsOf(field).forEach(property::putIfAbsent);
            }
            properties.put(field.wireName(), property);
        }
        definition.put("type", "object");
        definition.put("properties", properties);
        List<String> required = model.fields().stream()
                .filter(FieldModel::isRequiredOnWire)
                .map(FieldModel::wireName)
                .toList();
        if (!required.isEmpty()) {
            definition.put("required", required);
        }
        if (model.oneOf() && !asWritten) {
            definition.put("oneOf", atMostOneField(model));
        }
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
        if (asWritten) {
            return constraintsOf(field.type());
        }
        if (field.jsonText()) {
            return object("type", required ? List.of("string", "object") : List.of("string", "object", "null"));
        }
        Map<String, Object> present = constraintsOf(field.type());
        if (present.isEmpty()) {
            return required ? notNull() : present;
        }
        return required ? present : orNull(present);
    }

    private static Map<String, Object> orNull(Map<String, Object> present) {
        Object type = present.get("type");
        if (type == null) {
            return object("anyOf", List.of(present, object("type", "null")));
        }
        present.put("type", List.of(type, "null"));
        return present;
    }

    private Map<String, Object> constraintsOf(FieldType type) {
        if (type instanceof FieldType.Container container) {
            Map<String, Object> elements = constraintsOf(container.element());
            return container.kind() == FieldType.Container.Kind.MAP
                    ? typeWith("object", "additionalProperties", elements)
                    : typeWith("array", "items", elements);
        }
        if (type instanceof FieldType.Coded coded) {
            return coded.stored().jsonSchema();
        }
        return type.declared().map(this::referenceTo).orElseGet(() -> ((FieldType.Scalar) type).jsonSchema());
    }

    private Map<String, Object> referenceTo(TypeModel model) {
        if (asWritten) {
            return model instanceof EnumModel
                    ? definitionOf(model)
                    : object(
                            "$ref",
                            models.stream().map(TypeModel::value).toList().indexOf(model.value()));
        }
        return object("$ref", "#/$defs/" + nameOf(model));
    }

    /** The simple name, unless a type from another package has it too. */
    private String nameOf(TypeModel model) {
        String name = model.value().simpleName();
        long namesakes = models.stream()
                .filter(other -> other.value().simpleName().equals(name))
                .count();
        return namesakes == 1 ? name : model.value().canonicalName();
    }

    private static Map<String, Object> notNull() {
        return object("not", object("type", "null"));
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

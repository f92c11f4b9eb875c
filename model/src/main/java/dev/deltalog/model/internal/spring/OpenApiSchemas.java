package dev.deltalog.model.internal.spring;

import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.annotation.JsonSerialize;
import dev.deltalog.model.JsonObject;
import dev.deltalog.model.JsonValue;
import dev.deltalog.model.internal.json.CodecSerializer;
import dev.deltalog.model.internal.json.JsonForm;
import dev.deltalog.model.internal.json.WireSchema;
import io.swagger.v3.core.converter.AnnotatedType;
import io.swagger.v3.core.converter.ModelConverter;
import io.swagger.v3.core.converter.ModelConverterContext;
import io.swagger.v3.core.jackson.TypeNameResolver;
import io.swagger.v3.oas.models.Components;
import io.swagger.v3.oas.models.media.Schema;
import java.lang.reflect.Type;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Describes values by their wire form, where Swagger would look at their getters. Swagger finds it as a service, and so
 * does springdoc. Each schema is spelled for both OpenAPI 3.0 and 3.1, and Swagger prints the spelling that it needs.
 */
public final class OpenApiSchemas implements ModelConverter {
    /** Spring's annotations for an argument that arrives as text. */
    private static final Set<String> TEXT_ARGUMENTS =
            Set.of("RequestParam", "PathVariable", "RequestHeader", "CookieValue");

    private final ObjectMapper mapper = new ObjectMapper();

    @Override
    public @Nullable Schema<?> resolve(
            AnnotatedType annotated, ModelConverterContext context, Iterator<ModelConverter> chain) {
        Class<?> raw = rawClass(annotated.getType());
        if (isOurs(raw) && !raw.isEnum() && arrivesAsText(annotated)) {
            return translate(
                    WireSchema.ofString(raw, "The text that " + raw.getSimpleName() + ".valueOf reads."), context);
        }
        Optional<WireSchema> wire =
                generatedSchema(raw).or(() -> JsonForm.find(raw).map(form -> form.jsonSchema(raw)));
        if (wire.isPresent()) {
            return translate(wire.get(), context);
        }
        // The record that a value's @JsonValue gives has the same name in each of them.
        if (isOurs(raw) && raw.getSimpleName().equals("Wire")) {
            annotated.name(nameOf(raw.getEnclosingClass()));
        }
        return chain.hasNext() ? chain.next().resolve(annotated, context, chain) : null;
    }

    /** Swagger 3 passes the types of Jackson 3, which may be absent otherwise. */
    private Class<?> rawClass(Type type) {
        return type.getClass().getName().startsWith("tools.jackson.")
                ? ((tools.jackson.databind.JavaType) type).getRawClass()
                : mapper.constructType(type).getRawClass();
    }

    private static boolean isOurs(Class<?> type) {
        return type.getName().startsWith("dev.deltalog.");
    }

    private static boolean arrivesAsText(AnnotatedType type) {
        return Stream.ofNullable(type.getCtxAnnotations())
                .flatMap(Arrays::stream)
                .anyMatch(annotation ->
                        TEXT_ARGUMENTS.contains(annotation.annotationType().getSimpleName()));
    }

    private Optional<WireSchema> generatedSchema(Class<?> type) {
        JsonSerialize binding = mapper.getSerializationConfig()
                .introspectClassAnnotations(type)
                .getClassAnnotations()
                .get(JsonSerialize.class);
        if (binding == null || !CodecSerializer.class.isAssignableFrom(binding.using())) {
            return Optional.empty();
        }
        try {
            return Optional.of(
                    ((CodecSerializer<?>) binding.using().getConstructor().newInstance()).jsonSchema());
        } catch (ReflectiveOperationException e) {
            throw new IllegalStateException("cannot create " + binding.using(), e);
        }
    }

    private static String nameOf(Class<?> type) {
        return TypeNameResolver.std.getUseFqn() ? type.getName() : type.getSimpleName();
    }

    /** A string stands in place. Anything else is a component, and this gives the reference to it. */
    private static Schema<Object> translate(WireSchema wire, ModelConverterContext context) {
        JsonObject json = JsonObject.parse(wire.json());
        if (json.get("type").equals(Optional.of(JsonValue.of("string")))) {
            return translate(JsonValue.of(json), wire, context);
        }
        String name = nameOf(wire.type());
        if (!context.getDefinedModels().containsKey(name)) {
            // It holds the name while the parts, which may refer back, are defined.
            context.defineModel(name, new Schema<>());
            context.defineModel(
                    name, translate(JsonValue.of(json), wire, context).name(name));
        }
        Schema<Object> reference = new Schema<>();
        reference.set$ref(Components.COMPONENTS_SCHEMAS_REF + name);
        return reference;
    }

    @SuppressWarnings("rawtypes") // Swagger's setters take lists of raw schemas.
    private static Schema<Object> translate(JsonValue json, WireSchema owner, ModelConverterContext context) {
        JsonObject keywords = JsonForm.object(json);
        Schema<Object> schema = owner.referencedBy(keywords)
                .map(referenced -> translate(referenced, context))
                .orElseGet(Schema::new);
        Function<JsonValue, Schema> part = value -> translate(value, owner, context);
        keywords.asMap().forEach((keyword, value) -> {
            List<JsonValue> values = value.asArray().orElse(List.of(value));
            List<String> texts =
                    values.stream().flatMap(one -> one.asString().stream()).toList();
            switch (keyword) {
                case "type" -> {
                    schema.setType(texts.get(0));
                    texts.forEach(schema::addType);
                    schema.setNullable(texts.contains("null") ? true : null);
                }
                case "description" -> schema.setDescription(texts.get(0));
                case "format" -> schema.setFormat(texts.get(0));
                case "contentEncoding" -> schema.setFormat("byte");
                case "maximum" -> schema.setFormat(value.equals(JsonValue.of(Long.MAX_VALUE)) ? "int64" : "int32");
                case "const", "enum" -> schema.setEnum(new ArrayList<>(texts));
                case "examples" -> schema.setExamples(new ArrayList<>(texts));
                case "required" -> texts.forEach(schema::addRequiredItem);
                case "properties" ->
                    JsonForm.object(value)
                            .asMap()
                            .forEach((name, field) -> schema.addProperty(name, part.apply(field)));
                case "additionalProperties" -> schema.setAdditionalProperties(part.apply(value));
                case "items" -> schema.setItems(part.apply(value));
                case "not" -> schema.setNot(part.apply(value));
                case "oneOf" -> values.stream().map(part).forEach(schema::addOneOfItem);
                case "allOf" -> values.stream().map(part).forEach(schema::addAllOfItem);
                // The reference is followed above, and the format implies the minimum.
                case "$ref", "minimum" -> {}
                default -> throw new IllegalStateException("no OpenAPI spelling for " + keyword);
            }
        });
        return schema;
    }
}

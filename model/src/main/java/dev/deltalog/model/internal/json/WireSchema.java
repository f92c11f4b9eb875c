package dev.deltalog.model.internal.json;

import dev.deltalog.model.JsonObject;
import dev.deltalog.model.JsonValue;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;

/**
 * The JSON Schema of what is written for one type.
 *
 * @param json in which each {@code $ref} is an index into the parts
 * @param parts are found late, because a type may contain itself
 */
public record WireSchema(Class<?> type, String json, List<Supplier<WireSchema>> parts) {
    /** The part that a schema within this one refers to. */
    public Optional<WireSchema> referencedBy(JsonObject schema) {
        return schema.get("$ref")
                .map(index -> parts.get(Integer.parseInt(index.toString())).get());
    }

    /** For a type that is written as one string. */
    public static WireSchema ofString(Class<?> type, String description) {
        return new WireSchema(
                type, "{\"type\": \"string\", \"description\": " + JsonValue.of(description) + "}", List.of());
    }

    /** For a type whose parts each have a {@link WireForm}. */
    public static WireSchema of(Class<?> type, String json, Class<?>... parts) {
        return new WireSchema(
                type,
                json,
                Arrays.stream(parts)
                        .<Supplier<WireSchema>>map(
                                part -> () -> JsonForm.find(part).orElseThrow().jsonSchema(part))
                        .toList());
    }
}

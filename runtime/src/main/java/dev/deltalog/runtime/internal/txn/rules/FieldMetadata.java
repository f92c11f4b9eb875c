package dev.deltalog.runtime.internal.txn.rules;

import dev.deltalog.model.JsonValue;
import java.util.List;

/** The part of JSON that Spark can hold in a field's metadata. */
final class FieldMetadata {
    private FieldMetadata() {}

    static boolean isReadable(String key, JsonValue value) {
        return key.equals("comment")
                ? value.asString().isPresent() || value.kind() == JsonValue.Kind.NULL
                : isReadable(value);
    }

    private static boolean isReadable(JsonValue value) {
        List<JsonValue> elements = value.asArray().orElse(List.of());
        return elements.stream().allMatch(element -> isLike(elements.get(0), element) && isReadable(element))
                && value.asObject().stream()
                        .flatMap(object -> object.asMap().values().stream())
                        .allMatch(FieldMetadata::isReadable);
    }

    private static boolean isLike(JsonValue first, JsonValue element) {
        return first.kind() == element.kind()
                && switch (element.kind()) {
                    case ARRAY, NULL -> false;
                    case NUMBER -> isWhole(first) == isWhole(element);
                    default -> true;
                };
    }

    /** Spark goes by the spelling, so 1.0 is a fraction. */
    private static boolean isWhole(JsonValue number) {
        return number.toString().matches("-?\\d+");
    }
}

package dev.deltalog.model.internal.json;

import dev.deltalog.model.DeltaLogException;
import dev.deltalog.model.JsonObject;
import dev.deltalog.model.JsonValue;
import java.util.Arrays;
import java.util.Optional;
import java.util.stream.Stream;

/** The JSON of a value that no schema declares. The value's class names it in {@link WireForm}. */
public interface JsonForm<T> extends TextCodec<T> {
    JsonValue write(T value);

    /** Throws a {@link DeltaLogException} that gives the cause alone. */
    T read(JsonValue json);

    /** Describes what is written for the type, or for one of its subtypes. */
    WireSchema jsonSchema(Class<?> type);

    /** Reads a value of one subtype. */
    default <S> S read(JsonValue json, Class<S> type) {
        T value = read(json);
        if (!type.isInstance(value)) {
            throw new DeltaLogException("expected " + type.getSimpleName() + ", but found "
                    + value.getClass().getSimpleName());
        }
        return type.cast(value);
    }

    @Override
    default T parse(String json, String source) {
        return JsonStrings.parse(json, source, in -> read(in.readValue()));
    }

    @Override
    default String format(T value) {
        return write(value).toString();
    }

    static String string(JsonValue json) {
        return json.asString().orElseThrow(() -> new DeltaLogException("expected a string"));
    }

    static JsonObject object(JsonValue json) {
        return json.asObject().orElseThrow(() -> new DeltaLogException("expected an object"));
    }

    /** The form that the class names, or else the one that it inherits. */
    @SuppressWarnings("unchecked") // A class names a form of its own values.
    static Optional<JsonForm<Object>> find(Class<?> type) {
        WireForm named = type.getAnnotation(WireForm.class);
        if (named == null) {
            return Stream.concat(Arrays.stream(type.getInterfaces()), Stream.<Class<?>>ofNullable(type.getSuperclass()))
                    .flatMap(parent -> find(parent).stream())
                    .findFirst();
        }
        try {
            return Optional.of((JsonForm<Object>) named.value().getConstructor().newInstance());
        } catch (ReflectiveOperationException e) {
            throw new IllegalStateException("cannot create " + named.value(), e);
        }
    }
}

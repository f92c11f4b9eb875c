package dev.deltalog.model;

import com.esotericsoftware.kryo.DefaultSerializer;
import dev.deltalog.model.internal.json.JsonStrings;
import dev.deltalog.model.internal.json.WireForm;
import dev.deltalog.model.internal.kryo.KryoValues;
import java.io.Serializable;
import java.math.BigDecimal;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** A free-form JSON object, immutable. It keeps the order of its members, but order does not count in {@code equals}. */
@WireForm(ValueForms.OfJsonObject.class)
@DefaultSerializer(KryoValues.class)
public final class JsonObject implements Serializable {
    private static final long serialVersionUID = 1L;
    private static final JsonObject EMPTY = new JsonObject(new LinkedHashMap<>());

    private final Map<String, JsonValue> members;

    private JsonObject(Map<String, JsonValue> members) {
        this.members = members;
    }

    /** The object without members. */
    public static JsonObject empty() {
        return EMPTY;
    }

    /** An object with these members, in the map's order. JSON's null is {@link JsonValue#NULL}. */
    public static JsonObject copyOf(Map<String, JsonValue> members) {
        LinkedHashMap<String, JsonValue> copy = new LinkedHashMap<>();
        for (Map.Entry<String, JsonValue> member : members.entrySet()) {
            copy.put(Objects.requireNonNull(member.getKey()), Objects.requireNonNull(member.getValue()));
        }
        return new JsonObject(copy);
    }

    /**
     * Parses one JSON object.
     *
     * @throws DeltaLogException if the text is anything else
     */
    public static JsonObject parse(String json) {
        return JsonStrings.parse(json, "JSON", in -> in.readObject());
    }

    /** The value of a member. */
    public Optional<JsonValue> get(String name) {
        return Optional.ofNullable(members.get(name));
    }

    /** A member that is a string. Like the other typed getters, it is empty if the member is absent, null or of another kind. */
    public Optional<String> getString(String name) {
        return get(name).flatMap(JsonValue::asString);
    }

    /** A member that is an integer, or a string that spells one, as a commit's metrics do. */
    public Optional<Long> getLong(String name) {
        return typed(name, JsonValue::asLong);
    }

    /** A member that is a number, or a string that spells one. */
    public Optional<BigDecimal> getDecimal(String name) {
        return typed(name, JsonValue::asDecimal);
    }

    /** A member that is a boolean, or a string that spells one. */
    public Optional<Boolean> getBoolean(String name) {
        return typed(name, JsonValue::asBoolean);
    }

    /** A member that is an array, or a string of JSON that holds one, as a commit's {@code partitionBy} does. */
    public Optional<List<JsonValue>> getArray(String name) {
        return typed(name, JsonValue::asArray);
    }

    /** A member that is an object, or a string of JSON that holds one. */
    public Optional<JsonObject> getObject(String name) {
        return typed(name, JsonValue::asObject);
    }

    private <T> Optional<T> typed(String name, Function<JsonValue, Optional<T>> as) {
        try {
            return getString(name).map(JsonValue::parse).or(() -> get(name)).flatMap(as);
        } catch (DeltaLogException notJson) {
            return Optional.empty();
        }
    }

    /** Whether there are no members. */
    public boolean isEmpty() {
        return members.isEmpty();
    }

    /** The members, in order and unmodifiable. */
    public Map<String, JsonValue> asMap() {
        return Collections.unmodifiableMap(members);
    }

    /** A copy with this member added or replaced. */
    public JsonObject with(String name, JsonValue value) {
        LinkedHashMap<String, JsonValue> copy = new LinkedHashMap<>(members);
        copy.put(Objects.requireNonNull(name), Objects.requireNonNull(value));
        return new JsonObject(copy);
    }

    /** A copy without this member. */
    public JsonObject without(String name) {
        LinkedHashMap<String, JsonValue> copy = new LinkedHashMap<>(members);
        copy.remove(name);
        return new JsonObject(copy);
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof JsonObject object && members.equals(object.members);
    }

    @Override
    public int hashCode() {
        return members.hashCode();
    }

    /** The object as compact JSON. */
    @Override
    public String toString() {
        return JsonValue.of(this).toString();
    }
}

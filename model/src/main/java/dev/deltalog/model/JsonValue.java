package dev.deltalog.model;

import com.esotericsoftware.kryo.DefaultSerializer;
import dev.deltalog.model.internal.json.JsonNumbers;
import dev.deltalog.model.internal.json.JsonStrings;
import dev.deltalog.model.internal.json.WireForm;
import dev.deltalog.model.internal.kryo.KryoValues;
import java.io.Serializable;
import java.math.BigDecimal;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Any JSON value, immutable. A number keeps its spelling, so no digit is lost and {@code 1.0} differs from {@code 1}. The
 * {@code as} methods never convert: each is empty for a value of another kind.
 *
 * <p>Printing, comparing or serializing a value that nests more than 500 levels deep throws a {@link DeltaLogException}.
 *
 * <p>CBOR may respell a number, such as {@code 1e5} as {@code 1E+5}. The values then differ, but not their {@link #asDecimal}.
 */
@WireForm(ValueForms.OfJsonValue.class)
@DefaultSerializer(KryoValues.class)
public final class JsonValue implements Serializable {
    private static final long serialVersionUID = 1L;

    /** JSON's {@code null}. */
    public static final JsonValue NULL = new JsonValue(Kind.NULL, "null");

    /** The six kinds of JSON value. */
    public enum Kind {
        NULL,
        BOOLEAN,
        NUMBER,
        STRING,
        ARRAY,
        OBJECT
    }

    private final Kind kind;
    private final Serializable content;

    /** How many arrays and objects enclose the innermost value. */
    private final int nesting;

    private JsonValue(Kind kind, Serializable content) {
        this.kind = kind;
        this.content = content;
        this.nesting = 0;
    }

    private JsonValue(Kind kind, Serializable content, Collection<JsonValue> children) {
        int deepest = 0;
        for (JsonValue child : children) {
            deepest = Math.max(deepest, child.nesting);
        }
        this.kind = kind;
        this.content = content;
        this.nesting = deepest + 1;
    }

    /** A string. */
    public static JsonValue of(String value) {
        return new JsonValue(Kind.STRING, value);
    }

    /** An integer. */
    public static JsonValue of(long value) {
        return new JsonValue(Kind.NUMBER, Long.toString(value));
    }

    /** A boolean. */
    public static JsonValue of(boolean value) {
        return new JsonValue(Kind.BOOLEAN, value);
    }

    /** An object. */
    public static JsonValue of(JsonObject value) {
        return new JsonValue(Kind.OBJECT, value, value.asMap().values());
    }

    /** An array. */
    public static JsonValue of(List<JsonValue> elements) {
        return new JsonValue(Kind.ARRAY, (Serializable) List.copyOf(elements), elements);
    }

    /**
     * A number with exactly this spelling.
     *
     * @throws DeltaLogException if the text is not a JSON number
     */
    public static JsonValue number(String text) {
        if (!JsonNumbers.isNumber(text)) {
            throw new DeltaLogException("\"" + text + "\" is not a JSON number");
        }
        return new JsonValue(Kind.NUMBER, text);
    }

    /**
     * Parses one JSON value.
     *
     * @throws DeltaLogException if the text is anything else
     */
    public static JsonValue parse(String json) {
        return JsonStrings.parse(json, "JSON", in -> in.readValue());
    }

    /** Which kind of value this is. */
    public Kind kind() {
        return kind;
    }

    /** The content of a string. */
    public Optional<String> asString() {
        return kind == Kind.STRING ? Optional.of((String) content) : Optional.empty();
    }

    /** The content of a boolean. */
    public Optional<Boolean> asBoolean() {
        return kind == Kind.BOOLEAN ? Optional.of((Boolean) content) : Optional.empty();
    }

    /** A number that is spelled as an integer and fits a long. */
    public Optional<Long> asLong() {
        try {
            return kind == Kind.NUMBER ? Optional.of(Long.parseLong((String) content)) : Optional.empty();
        } catch (NumberFormatException e) {
            return Optional.empty();
        }
    }

    /** A number, exactly. Empty also if its exponent is beyond {@link BigDecimal}. */
    public Optional<BigDecimal> asDecimal() {
        try {
            return kind == Kind.NUMBER ? Optional.of(new BigDecimal((String) content)) : Optional.empty();
        } catch (NumberFormatException e) {
            return Optional.empty();
        }
    }

    /** The elements of an array, unmodifiable. */
    @SuppressWarnings("unchecked") // The one factory of this kind stores such a list.
    public Optional<List<JsonValue>> asArray() {
        return kind == Kind.ARRAY ? Optional.of((List<JsonValue>) content) : Optional.empty();
    }

    /** The members of an object. */
    public Optional<JsonObject> asObject() {
        return kind == Kind.OBJECT ? Optional.of((JsonObject) content) : Optional.empty();
    }

    @Override
    public boolean equals(@Nullable Object other) {
        checkNesting();
        return other instanceof JsonValue value && kind == value.kind && content.equals(value.content);
    }

    @Override
    public int hashCode() {
        checkNesting();
        return content.hashCode();
    }

    /** The value as compact JSON. */
    @Override
    public String toString() {
        checkNesting();
        return switch (kind) {
            case NULL, BOOLEAN, NUMBER -> content.toString();
            case STRING, ARRAY, OBJECT -> JsonStrings.format(out -> out.writeValue(this));
        };
    }

    private void checkNesting() {
        if (nesting > JsonStrings.MAX_NESTING) {
            throw new DeltaLogException("the JSON is nested deeper than the limit of " + JsonStrings.MAX_NESTING);
        }
    }

    /** An array or an object is serialized as text, since Java's own walk of a deep one would overflow the stack. */
    private Object writeReplace() {
        return nesting == 0 ? this : new Text(toString());
    }

    private record Text(String json) implements Serializable {
        private Object readResolve() {
            return parse(json);
        }
    }
}

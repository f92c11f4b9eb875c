package dev.deltalog.model.internal.jackson3;

import dev.deltalog.model.JsonObject;
import dev.deltalog.model.JsonValue;
import dev.deltalog.model.internal.json.JsonCodec;
import tools.jackson.core.JsonGenerator;
import tools.jackson.core.JsonToken;
import tools.jackson.core.type.WritableTypeId;
import tools.jackson.databind.SerializationContext;
import tools.jackson.databind.ValueSerializer;
import tools.jackson.databind.jsontype.TypeSerializer;

/** Lets a Jackson 3 mapper write with a generated codec, by replaying the JSON that the codec writes. */
public abstract class CodecSerializer3<T> extends ValueSerializer<T> {
    private final Class<T> type;
    private final JsonCodec<T> codec;

    protected CodecSerializer3(Class<T> type, JsonCodec<T> codec) {
        this.type = type;
        this.codec = codec;
    }

    @Override
    public final Class<T> handledType() {
        return type;
    }

    @Override
    public final void serialize(T value, JsonGenerator out, SerializationContext context) {
        write(JsonValue.parse(codec.format(value)), out);
    }

    @Override
    public final void serializeWithType(
            T value, JsonGenerator out, SerializationContext context, TypeSerializer types) {
        WritableTypeId id = types.writeTypePrefix(out, context, types.typeId(value, JsonToken.START_OBJECT));
        writeMembers(JsonObject.parse(codec.format(value)), out);
        types.writeTypeSuffix(out, context, id);
    }

    private static void write(JsonValue value, JsonGenerator out) {
        switch (value.kind()) {
            case NULL -> out.writeNull();
            case BOOLEAN -> out.writeBoolean(value.asBoolean().orElseThrow());
            case NUMBER -> writeNumber(value, out);
            case STRING -> out.writeString(value.asString().orElseThrow());
            case ARRAY -> {
                out.writeStartArray();
                value.asArray().orElseThrow().forEach(element -> write(element, out));
                out.writeEndArray();
            }
            case OBJECT -> {
                out.writeStartObject();
                writeMembers(value.asObject().orElseThrow(), out);
                out.writeEndObject();
            }
        }
    }

    private static void writeMembers(JsonObject object, JsonGenerator out) {
        object.asMap().forEach((name, value) -> write(value, out.writeName(name)));
    }

    // A generator that builds a tree treats a number given as text as a fraction, so integers are passed as integers.
    private static void writeNumber(JsonValue number, JsonGenerator out) {
        String text = number.toString();
        Long integer = text.equals("-0") ? null : number.asLong().orElse(null);
        if (integer == null) {
            out.writeNumber(text);
        } else if (integer == integer.intValue()) {
            out.writeNumber(integer.intValue());
        } else {
            out.writeNumber(integer.longValue());
        }
    }
}

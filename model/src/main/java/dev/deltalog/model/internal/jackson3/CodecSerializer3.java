package dev.deltalog.model.internal.jackson3;

import dev.deltalog.model.Action;
import dev.deltalog.model.ActionJson;
import dev.deltalog.model.JsonObject;
import dev.deltalog.model.JsonValue;
import dev.deltalog.model.internal.json.JsonCodec;
import dev.deltalog.model.internal.json.JsonNumbers;
import java.math.BigDecimal;
import java.math.BigInteger;
import tools.jackson.core.JsonGenerator;
import tools.jackson.core.JsonToken;
import tools.jackson.core.StreamWriteCapability;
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
        if (types.equals(EnvelopeResolver3.ENVELOPE)) {
            write(JsonValue.parse(ActionJson.write((Action) value)), out);
            return;
        }
        WritableTypeId id = types.writeTypePrefix(
                out, context, types.typeId(value, codec.isArray() ? JsonToken.START_ARRAY : JsonToken.START_OBJECT));
        JsonValue json = JsonValue.parse(codec.format(value));
        json.asObject().ifPresent(object -> writeMembers(object, out));
        json.asArray().ifPresent(elements -> elements.forEach(element -> write(element, out)));
        types.writeTypeSuffix(out, context, id);
    }

    static void write(JsonValue value, JsonGenerator out) {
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

    private static void writeNumber(JsonValue json, JsonGenerator out) {
        String text = json.toString();
        Number number = JsonNumbers.typed(
                text, out.streamWriteCapabilities().isEnabled(StreamWriteCapability.CAN_WRITE_FORMATTED_NUMBERS));
        if (number instanceof Integer small) {
            out.writeNumber(small.intValue());
        } else if (number instanceof Long integer) {
            out.writeNumber(integer.longValue());
        } else if (number instanceof BigInteger large) {
            out.writeNumber(large);
        } else if (number instanceof Double binary) {
            out.writeNumber(binary.doubleValue());
        } else if (number instanceof BigDecimal decimal) {
            out.writeNumber(decimal);
        } else {
            out.writeNumber(text);
        }
    }
}

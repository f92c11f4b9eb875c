package dev.deltalog.model.internal.jackson3;

import dev.deltalog.model.DeltaLogException;
import dev.deltalog.model.JsonValue;
import dev.deltalog.model.UnknownFields;
import dev.deltalog.model.internal.json.JsonCodec;
import dev.deltalog.model.internal.json.JsonOutput;
import dev.deltalog.model.internal.json.JsonStrings;
import java.io.IOException;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;
import tools.jackson.databind.DatabindException;
import tools.jackson.databind.DeserializationContext;
import tools.jackson.databind.ValueDeserializer;
import tools.jackson.databind.jsontype.TypeDeserializer;

/** Lets a Jackson 3 mapper read with a generated codec, by handing it the value's JSON token for token. */
public abstract class CodecDeserializer3<T> extends ValueDeserializer<T> {
    private final Class<T> type;
    private final JsonCodec<T> codec;

    protected CodecDeserializer3(Class<T> type, JsonCodec<T> codec) {
        this.type = type;
        this.codec = codec;
    }

    @Override
    public final Class<T> handledType() {
        return type;
    }

    @Override
    public final T deserialize(JsonParser in, DeserializationContext context) {
        try {
            return codec.parse(textOf(in), type.getSimpleName() + " JSON");
        } catch (DeltaLogException e) {
            throw DatabindException.from(in, e.getMessage(), e);
        }
    }

    @Override
    public final Object deserializeWithType(JsonParser in, DeserializationContext context, TypeDeserializer types) {
        return types.deserializeTypedFromAny(in, context);
    }

    /** The JSON of the value at the parser's token. */
    static String textOf(JsonParser in) {
        return JsonStrings.format(out -> copy(in, out));
    }

    private static void copy(JsonParser in, JsonOutput out) throws IOException {
        switch (in.currentToken()) {
            case START_OBJECT -> {
                in.nextToken();
                copyMembers(in, out);
            }
            // A mapper that has read a type id has already entered the object.
            case PROPERTY_NAME, END_OBJECT -> copyMembers(in, out);
            case START_ARRAY -> {
                out.beginArray();
                while (in.nextToken() != JsonToken.END_ARRAY) {
                    copy(in, out);
                }
                out.endArray();
            }
            case VALUE_STRING -> out.writeString(in.getString());
            case VALUE_NUMBER_INT, VALUE_NUMBER_FLOAT -> out.writeValue(JsonValue.number(in.getString()));
            case VALUE_TRUE, VALUE_FALSE -> out.writeBoolean(in.getBooleanValue());
            case VALUE_NULL -> out.writeValue(JsonValue.NULL);
            default -> throw new DeltaLogException("expected a JSON value, but found " + in.currentToken());
        }
    }

    private static void copyMembers(JsonParser in, JsonOutput out) throws IOException {
        out.beginObject();
        for (; in.currentToken() == JsonToken.PROPERTY_NAME; in.nextToken()) {
            out.name(in.currentName(), UnknownFields.none());
            in.nextToken();
            copy(in, out);
        }
        out.endObject();
    }
}

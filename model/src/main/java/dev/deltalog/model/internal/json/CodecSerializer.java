package dev.deltalog.model.internal.json;

import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.type.WritableTypeId;
import com.fasterxml.jackson.databind.JsonSerializer;
import com.fasterxml.jackson.databind.SerializerProvider;
import com.fasterxml.jackson.databind.jsontype.TypeSerializer;
import dev.deltalog.model.Action;
import java.io.IOException;

/** Lets a Jackson 2 object mapper write with a generated codec. */
public abstract class CodecSerializer<T> extends JsonSerializer<T> {
    private final Class<T> type;
    private final JsonCodec<T> codec;

    protected CodecSerializer(Class<T> type, JsonCodec<T> codec) {
        this.type = type;
        this.codec = codec;
    }

    @Override
    public final Class<T> handledType() {
        return type;
    }

    /** The JSON that this serializer writes. */
    public final WireSchema jsonSchema() {
        return codec.jsonSchema();
    }

    @Override
    public final void serialize(T value, JsonGenerator generator, SerializerProvider provider) throws IOException {
        codec.write(new JsonOutput(generator), value);
    }

    @Override
    public final void serializeWithType(
            T value, JsonGenerator generator, SerializerProvider provider, TypeSerializer types) throws IOException {
        if (types.equals(EnvelopeResolver.ENVELOPE)) {
            SingleActionJson.CODEC.write(new JsonOutput(generator), ((Action) value).wrap());
            return;
        }
        WritableTypeId id = types.writeTypePrefix(
                generator, types.typeId(value, codec.isArray() ? JsonToken.START_ARRAY : JsonToken.START_OBJECT));
        codec.writeFields(new JsonOutput(generator), value);
        types.writeTypeSuffix(generator, id);
    }
}

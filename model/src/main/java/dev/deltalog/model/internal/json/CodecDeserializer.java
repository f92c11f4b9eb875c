package dev.deltalog.model.internal.json;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.databind.DeserializationContext;
import com.fasterxml.jackson.databind.JsonDeserializer;
import com.fasterxml.jackson.databind.JsonMappingException;
import com.fasterxml.jackson.databind.jsontype.TypeDeserializer;
import dev.deltalog.model.DeltaLogException;
import java.io.IOException;

/** Lets a Jackson 2 object mapper read with a generated codec. */
public abstract class CodecDeserializer<T> extends JsonDeserializer<T> {
    private final Class<T> type;
    private final JsonCodec<T> codec;

    protected CodecDeserializer(Class<T> type, JsonCodec<T> codec) {
        this.type = type;
        this.codec = codec;
    }

    @Override
    public final Class<T> handledType() {
        return type;
    }

    @Override
    public final T deserialize(JsonParser parser, DeserializationContext context) throws IOException {
        try {
            return codec.read(new JsonInput(parser, false));
        } catch (DeltaLogException e) {
            DeltaLogException located = JsonErrors.locate(e, parser, type.getSimpleName() + " JSON", 0);
            throw JsonMappingException.from(parser, located.getMessage(), located);
        }
    }

    @Override
    public final Object deserializeWithType(JsonParser parser, DeserializationContext context, TypeDeserializer types)
            throws IOException {
        return types.deserializeTypedFromAny(parser, context);
    }
}

package dev.deltalog.model.internal.json;

import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.type.WritableTypeId;
import com.fasterxml.jackson.databind.BeanProperty;
import com.fasterxml.jackson.databind.JavaType;
import com.fasterxml.jackson.databind.JsonSerializer;
import com.fasterxml.jackson.databind.SerializerProvider;
import com.fasterxml.jackson.databind.jsontype.TypeSerializer;
import com.fasterxml.jackson.databind.ser.ContextualSerializer;
import dev.deltalog.model.Action;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** Lets a Jackson 2 object mapper write with a generated codec. */
public abstract class CodecSerializer<T> extends JsonSerializer<T> implements ContextualSerializer {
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

    @Override
    public final JsonSerializer<?> createContextual(SerializerProvider provider, @Nullable BeanProperty property) {
        JavaType declared = property == null ? null : property.getType();
        while (declared != null && declared.getContentType() != null) {
            declared = declared.getContentType();
        }
        return declared != null && FormWriter.needsEnvelope(declared.getRawClass()) ? new Enveloping() : this;
    }

    @Override
    public final void serialize(T value, JsonGenerator generator, SerializerProvider provider) throws IOException {
        codec.write(new JsonOutput(generator), value);
    }

    @Override
    public final void serializeWithType(
            T value, JsonGenerator generator, SerializerProvider provider, TypeSerializer types) throws IOException {
        WritableTypeId id = types.writeTypePrefix(
                generator, types.typeId(value, codec.isArray() ? JsonToken.START_ARRAY : JsonToken.START_OBJECT));
        codec.writeFields(new JsonOutput(generator), value);
        types.writeTypeSuffix(generator, id);
    }

    /** Writes an action in its envelope, unless a type id already tells its kind. */
    private final class Enveloping extends JsonSerializer<T> {
        @Override
        public void serialize(T action, JsonGenerator generator, SerializerProvider provider) throws IOException {
            SingleActionJson.CODEC.write(new JsonOutput(generator), ((Action) action).wrap());
        }

        @Override
        public void serializeWithType(
                T action, JsonGenerator generator, SerializerProvider provider, TypeSerializer types)
                throws IOException {
            CodecSerializer.this.serializeWithType(action, generator, provider, types);
        }
    }
}

package dev.deltalog.model.internal.json;

import com.fasterxml.jackson.annotation.JsonTypeInfo;
import com.fasterxml.jackson.databind.DeserializationConfig;
import com.fasterxml.jackson.databind.JavaType;
import com.fasterxml.jackson.databind.SerializationConfig;
import com.fasterxml.jackson.databind.jsontype.NamedType;
import com.fasterxml.jackson.databind.jsontype.TypeDeserializer;
import com.fasterxml.jackson.databind.jsontype.TypeResolverBuilder;
import com.fasterxml.jackson.databind.jsontype.TypeSerializer;
import com.fasterxml.jackson.databind.jsontype.impl.AsDeductionTypeSerializer;
import com.fasterxml.jackson.databind.jsontype.impl.StdTypeResolverBuilder;
import java.util.Collection;
import org.jspecify.annotations.Nullable;

/** Asks for the envelope under Jackson 2. The type ids of a mix-in or of default typing take its place. */
public final class EnvelopeResolver extends StdTypeResolverBuilder {
    /** Writes no id. An action's serializer takes it as the sign to write the envelope. */
    static final TypeSerializer ENVELOPE = new AsDeductionTypeSerializer() {};

    @Override
    public @Nullable TypeSerializer buildTypeSerializer(
            SerializationConfig context, JavaType declared, Collection<NamedType> subtypes) {
        if (hasUsersIds()) {
            return super.buildTypeSerializer(context, declared, subtypes);
        }
        TypeResolverBuilder<?> typing = context.getDefaultTyper(declared);
        TypeSerializer ids = typing == null ? null : typing.buildTypeSerializer(context, declared, subtypes);
        return ids == null && FormWriter.needsEnvelope(declared.getRawClass()) ? ENVELOPE : ids;
    }

    @Override
    public @Nullable TypeDeserializer buildTypeDeserializer(
            DeserializationConfig context, JavaType declared, Collection<NamedType> subtypes) {
        if (hasUsersIds()) {
            return super.buildTypeDeserializer(context, declared, subtypes);
        }
        TypeResolverBuilder<?> typing = context.getDefaultTyper(declared);
        return typing == null ? null : typing.buildTypeDeserializer(context, declared, subtypes);
    }

    private boolean hasUsersIds() {
        return _idType != JsonTypeInfo.Id.CUSTOM || _customIdResolver != null;
    }
}

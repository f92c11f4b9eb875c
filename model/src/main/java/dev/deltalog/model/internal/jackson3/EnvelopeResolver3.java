package dev.deltalog.model.internal.jackson3;

import com.fasterxml.jackson.annotation.JsonTypeInfo;
import dev.deltalog.model.internal.json.FormWriter;
import java.util.Collection;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.DeserializationContext;
import tools.jackson.databind.JavaType;
import tools.jackson.databind.SerializationContext;
import tools.jackson.databind.jsontype.NamedType;
import tools.jackson.databind.jsontype.TypeDeserializer;
import tools.jackson.databind.jsontype.TypeResolverBuilder;
import tools.jackson.databind.jsontype.TypeSerializer;
import tools.jackson.databind.jsontype.impl.AsDeductionTypeSerializer;
import tools.jackson.databind.jsontype.impl.StdTypeResolverBuilder;

/** Asks for the envelope under Jackson 3. The type ids of a mix-in or of default typing take its place. */
public final class EnvelopeResolver3 extends StdTypeResolverBuilder {
    /** Writes no id. An action's serializer takes it as the sign to write the envelope. */
    static final TypeSerializer ENVELOPE = new AsDeductionTypeSerializer() {};

    @Override
    public @Nullable TypeSerializer buildTypeSerializer(
            SerializationContext context, JavaType declared, Collection<NamedType> subtypes) {
        if (hasUsersIds()) {
            return super.buildTypeSerializer(context, declared, subtypes);
        }
        TypeResolverBuilder<?> typing = context.getConfig().getDefaultTyper(declared);
        TypeSerializer ids = typing == null ? null : typing.buildTypeSerializer(context, declared, subtypes);
        return ids == null && FormWriter.needsEnvelope(declared.getRawClass()) ? ENVELOPE : ids;
    }

    @Override
    public @Nullable TypeDeserializer buildTypeDeserializer(
            DeserializationContext context, JavaType declared, Collection<NamedType> subtypes) {
        if (hasUsersIds()) {
            return super.buildTypeDeserializer(context, declared, subtypes);
        }
        TypeResolverBuilder<?> typing = context.getConfig().getDefaultTyper(declared);
        return typing == null ? null : typing.buildTypeDeserializer(context, declared, subtypes);
    }

    private boolean hasUsersIds() {
        return _idType != JsonTypeInfo.Id.CUSTOM || _customIdResolver != null;
    }
}

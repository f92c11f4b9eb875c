package dev.deltalog.model.types;

import com.esotericsoftware.kryo.DefaultSerializer;
import dev.deltalog.model.DeltaLogException;
import dev.deltalog.model.JsonValue;
import dev.deltalog.model.internal.kryo.KryoValues;
import org.jspecify.annotations.Nullable;

/** A type that this version does not know. It is written back as it was read. */
@DefaultSerializer(KryoValues.class)
public final class UnknownType implements DataType {
    private static final long serialVersionUID = 1L;

    private final String name;
    private final JsonValue definition;

    UnknownType(String name, JsonValue definition) {
        this.name = name;
        this.definition = definition;
    }

    /** The type's name, such as {@code decimal(76,2)}; for a type written as an object, its {@code type} key. */
    public String getName() {
        return name;
    }

    /** The JSON that stood for the type in the schema. */
    public JsonValue getDefinition() {
        return definition;
    }

    @Override
    public DataType storedAs() {
        if (name.matches("(var)?char\\(\\s*\\d+\\s*\\)")) {
            return PrimitiveType.STRING;
        }
        try {
            return definition
                    .asObject()
                    .filter(unused -> name.equals("udt"))
                    .flatMap(udt -> udt.get("sqlType"))
                    .map(stored -> DataType.fromJson(stored.toString()).storedAs())
                    .orElse(this);
        } catch (DeltaLogException malformed) {
            return this;
        }
    }

    /** The release that serialized the type may have known fewer types. */
    private Object readResolve() {
        return SchemaReader.type(definition, "");
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof UnknownType that && definition.equals(that.definition);
    }

    @Override
    public int hashCode() {
        return definition.hashCode();
    }

    @Override
    public String toString() {
        return name;
    }
}

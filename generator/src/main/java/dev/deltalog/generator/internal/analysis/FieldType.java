package dev.deltalog.generator.internal.analysis;

import com.palantir.javapoet.ArrayTypeName;
import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.CodeBlock;
import com.palantir.javapoet.ParameterizedTypeName;
import com.palantir.javapoet.TypeName;
import dev.deltalog.generator.internal.Support;
import java.math.BigDecimal;
import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * What a field holds, apart from whether it may be absent. Emitters know four forms: a {@link Scalar}, a type that is
 * {@link Converted} to one, a {@link Container}, and a {@link Nested} schema. Few treat a single scalar specially.
 */
public sealed interface FieldType {
    /** The boxed Java type of a present value. */
    TypeName javaType();

    /** What the lock calls it. */
    String lockName();

    /** What is inside all the containers, or else this type. */
    default FieldType innermost() {
        return this;
    }

    /** The record, union or enum that it holds, if any. */
    default Optional<TypeModel> declared() {
        return Optional.empty();
    }

    /**
     * A type that hand-written helpers read and write whole. To add one, add its constant here, its methods to {@code
     * JsonInput} and {@code JsonOutput}, and a constant of the same name to {@code ColumnTypes}.
     */
    enum Scalar implements FieldType {
        STRING(ClassName.get(String.class), "String", "string", "string"),
        BOOLEAN(ClassName.get(Boolean.class), "Boolean", "boolean", "boolean"),
        INT(
                ClassName.get(Integer.class),
                "Int",
                "int",
                "integer",
                "minimum",
                Integer.MIN_VALUE,
                "maximum",
                Integer.MAX_VALUE),
        LONG(
                ClassName.get(Long.class),
                "Long",
                "long",
                "integer",
                "minimum",
                Long.MIN_VALUE,
                "maximum",
                Long.MAX_VALUE),
        FLOAT(ClassName.get(Float.class), "Float", "float", "number"),
        DOUBLE(ClassName.get(Double.class), "Double", "double", "number"),
        DECIMAL(ClassName.get(BigDecimal.class), "Decimal", "decimal", "number"),
        INSTANT(ClassName.get(Instant.class), "Instant", "instant", "string", "format", "date-time"),
        UUID(ClassName.get(UUID.class), "Uuid", "uuid", "string", "format", "uuid"),
        BYTES(ArrayTypeName.of(TypeName.BYTE), "Bytes", "bytes", "string", "contentEncoding", "base64"),
        STRING_MAP(
                Support.STRING_MAP,
                "StringMap",
                "map<string,string>",
                "object",
                "additionalProperties",
                Map.of("type", List.of("string", "null"))),
        JSON_OBJECT(Support.JSON_OBJECT, "Object", "object", "object"),
        JSON_VALUE(Support.JSON_VALUE, "Value", "any", null);

        @SuppressWarnings("ImmutableEnumChecker") // It is immutable, but not annotated as such.
        private final TypeName javaType;

        private final String helper;
        private final String lockName;

        @SuppressWarnings("ImmutableEnumChecker") // Callers get a copy.
        private final Map<String, Object> jsonSchema = new LinkedHashMap<>();

        /** @param keywords more of its JSON Schema: each keyword, then its value */
        Scalar(TypeName javaType, String helper, String lockName, @Nullable String jsonType, Object... keywords) {
            this.javaType = javaType;
            this.helper = helper;
            this.lockName = lockName;
            if (jsonType != null) {
                jsonSchema.put("type", jsonType);
            }
            for (int i = 0; i < keywords.length; i += 2) {
                jsonSchema.put((String) keywords[i], keywords[i + 1]);
            }
        }

        @Override
        public TypeName javaType() {
            return javaType;
        }

        @Override
        public String lockName() {
            return lockName;
        }

        /** What follows "read", "write" or "as" in the names of its helpers. */
        public String helper() {
            return helper;
        }

        public Map<String, Object> jsonSchema() {
            return new LinkedHashMap<>(jsonSchema);
        }
    }

    /** A type that every format stores as a scalar. */
    sealed interface Converted extends FieldType {
        Scalar stored();

        /** An expression for the {@code Conversion} between this type and the scalar. */
        CodeBlock conversion();
    }

    /** An enum or an {@code OpenEnum}, stored as the constant's name. */
    record Enumerated(EnumModel model) implements Converted {
        @Override
        public TypeName javaType() {
            return model.open() ? ParameterizedTypeName.get(Support.OPEN_ENUM, model.value()) : model.value();
        }

        @Override
        public String lockName() {
            return model.value().simpleName();
        }

        @Override
        public Optional<TypeModel> declared() {
            return Optional.of(model);
        }

        @Override
        public Scalar stored() {
            return Scalar.STRING;
        }

        @Override
        public CodeBlock conversion() {
            CodeBlock.Builder names = CodeBlock.builder().add("new $T<>($T.class)", Support.ENUM_NAMES, model.value());
            for (EnumModel.Constant constant : model.constants()) {
                names.add("$Z.with($S, $T.$L)", constant.wireName(), model.value(), constant.name());
            }
            return names.add(model.open() ? ".open()" : ".closed()").build();
        }
    }

    /** A type with a {@code @WireCodec}. */
    record Coded(ClassName javaType, ClassName codec, Scalar stored) implements Converted {
        @Override
        public String lockName() {
            return codec.simpleName() + "(" + stored.lockName() + ")";
        }

        @Override
        public CodeBlock conversion() {
            return CodeBlock.of(
                    "new $1T<$2T, $3T>($4T::encode, $4T::decode)",
                    Support.CONVERSION,
                    javaType,
                    stored.javaType(),
                    codec);
        }
    }

    /** A collection without null elements. */
    record Container(Kind kind, FieldType element) implements FieldType {
        /** Each keeps its order. A map's keys are strings, and its values are the elements. */
        public enum Kind {
            LIST(List.class),
            SET(Set.class),
            MAP(Map.class);

            private final Class<?> javaClass;

            Kind(Class<?> javaClass) {
                this.javaClass = javaClass;
            }

            public Class<?> javaClass() {
                return javaClass;
            }

            /** Its name in the documents, and the start of the names of its helpers. */
            public String word() {
                return name().toLowerCase(Locale.ROOT);
            }
        }

        @Override
        public TypeName javaType() {
            ClassName raw = ClassName.get(kind.javaClass());
            return kind == Kind.MAP
                    ? ParameterizedTypeName.get(raw, Scalar.STRING.javaType(), element.javaType())
                    : ParameterizedTypeName.get(raw, element.javaType());
        }

        @Override
        public String lockName() {
            return kind.word() + "<" + element.lockName() + ">";
        }

        @Override
        public FieldType innermost() {
            return element.innermost();
        }

        @Override
        public Optional<TypeModel> declared() {
            return element.declared();
        }
    }

    /** A record or a union. It is looked up late and compared by name, because a schema may contain itself. */
    record Nested(ClassName javaType, Supplier<SchemaModel> lookup) implements FieldType {
        public SchemaModel model() {
            return lookup.get();
        }

        @Override
        public String lockName() {
            return javaType.simpleName();
        }

        @Override
        public Optional<TypeModel> declared() {
            return Optional.of(model());
        }

        @Override
        public boolean equals(@Nullable Object other) {
            return other instanceof Nested nested && javaType.equals(nested.javaType);
        }

        @Override
        public int hashCode() {
            return javaType.hashCode();
        }
    }
}

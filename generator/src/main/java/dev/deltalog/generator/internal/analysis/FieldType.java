package dev.deltalog.generator.internal.analysis;

import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.ParameterizedTypeName;
import com.palantir.javapoet.TypeName;
import dev.deltalog.generator.internal.Support;
import java.util.List;

/** What a field holds, apart from whether it may be absent. */
public sealed interface FieldType {
    /** The boxed Java type of a present value. */
    TypeName javaType();

    /** The element type of a list, or else this type. */
    default FieldType innermost() {
        return this;
    }

    /** A type that hand-written helpers read and write whole. */
    enum Scalar implements FieldType {
        STRING,
        BOOLEAN,
        INT,
        LONG,
        DOUBLE,
        STRING_MAP,
        JSON_OBJECT,
        JSON_VALUE;

        @Override
        public ClassName javaType() {
            return switch (this) {
                case STRING -> ClassName.get(String.class);
                case BOOLEAN -> ClassName.get(Boolean.class);
                case INT -> ClassName.get(Integer.class);
                case LONG -> ClassName.get(Long.class);
                case DOUBLE -> ClassName.get(Double.class);
                case STRING_MAP -> Support.STRING_MAP;
                case JSON_OBJECT -> Support.JSON_OBJECT;
                case JSON_VALUE -> Support.JSON_VALUE;
            };
        }
    }

    /** A list without null elements. The element is never a list itself. */
    record ListOf(FieldType element) implements FieldType {
        @Override
        public TypeName javaType() {
            return ParameterizedTypeName.get(ClassName.get(List.class), element.javaType());
        }

        @Override
        public FieldType innermost() {
            return element;
        }
    }

    /** Another wire type. Nesting has no cycles. */
    record Nested(RecordModel record) implements FieldType {
        @Override
        public TypeName javaType() {
            return record.value();
        }
    }
}

package dev.deltalog.runtime.internal.parquet.columns;

import dev.deltalog.runtime.internal.parquet.format.LeafWriter;
import org.apache.parquet.schema.LogicalTypeAnnotation;
import org.apache.parquet.schema.PrimitiveType;
import org.apache.parquet.schema.PrimitiveType.PrimitiveTypeName;
import org.apache.parquet.schema.Type.Repetition;
import org.apache.parquet.schema.Types;
import org.jspecify.annotations.Nullable;

/** Writes a type that is stored in one leaf column. */
record ScalarSink<T>(Scalar.Kind kind, LeafWriter leaf) implements Sink<T> {

    static <T> Sink<T> create(Scalar.Kind kind, Group parent, String name) {
        PrimitiveType type = switch (kind) {
            case STRING, JSON_TEXT, JSON_OBJECT, JSON_VALUE -> string(Repetition.OPTIONAL, name);
            case BOOLEAN -> Types.optional(PrimitiveTypeName.BOOLEAN).named(name);
            case INT -> Types.optional(PrimitiveTypeName.INT32).named(name);
            case LONG -> Types.optional(PrimitiveTypeName.INT64).named(name);
            case BYTES -> Types.optional(PrimitiveTypeName.BINARY).named(name);
            case FLOAT -> Types.optional(PrimitiveTypeName.FLOAT).named(name);
            case DOUBLE -> Types.optional(PrimitiveTypeName.DOUBLE).named(name);
        };
        return new ScalarSink<>(kind, parent.leaf(type));
    }

    static Sink<String> requiredString(Group parent, String name) {
        return new ScalarSink<>(Scalar.Kind.STRING, parent.leaf(string(Repetition.REQUIRED, name)));
    }

    private static PrimitiveType string(Repetition repetition, String name) {
        return Types.primitive(PrimitiveTypeName.BINARY, repetition)
                .as(LogicalTypeAnnotation.stringType())
                .named(name);
    }

    @Override
    public void write(@Nullable T value, int repetition) {
        if (value == null) {
            leaf.writeNull(repetition);
            return;
        }
        switch (kind) {
            case STRING -> leaf.write((String) value, repetition);
            case JSON_TEXT, JSON_OBJECT, JSON_VALUE -> leaf.writeJson(value.toString(), repetition);
            case BOOLEAN -> leaf.write(((Boolean) value).booleanValue(), repetition);
            case INT -> leaf.write(((Integer) value).intValue(), repetition);
            case LONG -> leaf.write(((Long) value).longValue(), repetition);
            case BYTES -> leaf.write((byte[]) value, repetition);
            case FLOAT -> leaf.write(((Float) value).floatValue(), repetition);
            case DOUBLE -> leaf.write(((Double) value).doubleValue(), repetition);
        }
    }
}

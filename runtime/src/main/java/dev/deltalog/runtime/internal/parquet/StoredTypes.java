package dev.deltalog.runtime.internal.parquet;

import static org.apache.parquet.schema.PrimitiveType.PrimitiveTypeName.FIXED_LEN_BYTE_ARRAY;
import static org.apache.parquet.schema.PrimitiveType.PrimitiveTypeName.INT32;
import static org.apache.parquet.schema.PrimitiveType.PrimitiveTypeName.INT64;

import dev.deltalog.model.types.DataType;
import dev.deltalog.model.types.DecimalType;
import dev.deltalog.model.types.PrimitiveType;
import org.apache.parquet.schema.LogicalTypeAnnotation;
import org.apache.parquet.schema.MessageTypeParser;
import org.apache.parquet.schema.Type.Repetition;
import org.apache.parquet.schema.Types;

/** The Parquet leaf that the specification gives each scalar type. */
public final class StoredTypes {
    static final int INT_DIGITS = 9;
    static final int LONG_DIGITS = 18;

    private static final double BITS_PER_DIGIT = Math.log(10) / Math.log(2);

    private StoredTypes() {}

    /** The type must be a decimal, or a primitive other than {@code variant} and {@code void}. */
    public static org.apache.parquet.schema.PrimitiveType leaf(String name, DataType type, Repetition repetition) {
        var stored = type instanceof DecimalType decimal
                ? stored(decimal, repetition)
                : stored((PrimitiveType) type, repetition);
        return stored.named(name);
    }

    /** The fewest bytes that hold so many digits and a sign. */
    static int decimalBytes(int digits) {
        return (int) Math.ceil((digits * BITS_PER_DIGIT + 1) / Byte.SIZE);
    }

    private static Types.PrimitiveBuilder<org.apache.parquet.schema.PrimitiveType> stored(
            DecimalType type, Repetition repetition) {
        int digits = type.getPrecision();
        var stored = digits > LONG_DIGITS
                ? Types.primitive(FIXED_LEN_BYTE_ARRAY, repetition).length(decimalBytes(digits))
                : Types.primitive(digits > INT_DIGITS ? INT64 : INT32, repetition);
        return stored.as(LogicalTypeAnnotation.decimalType(type.getScale(), digits));
    }

    private static Types.PrimitiveBuilder<org.apache.parquet.schema.PrimitiveType> stored(
            PrimitiveType type, Repetition repetition) {
        String form =
                type.parquetForm().orElseThrow(() -> new IllegalArgumentException(type + " has no single column"));
        // In the schema syntax, a field's name stands between its type and its annotation.
        var leaf = MessageTypeParser.parseMessageType(
                        "message m { required " + form.replaceFirst("\\w+", "$0 leaf") + "; }")
                .getType(0)
                .asPrimitiveType();
        return Types.primitive(leaf.getPrimitiveTypeName(), repetition)
                .length(leaf.getTypeLength())
                .as(leaf.getLogicalTypeAnnotation());
    }
}

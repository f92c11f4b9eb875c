package dev.deltalog.runtime.internal.parquet;

import static org.apache.parquet.schema.LogicalTypeAnnotation.TimeUnit.MICROS;
import static org.apache.parquet.schema.PrimitiveType.PrimitiveTypeName.BINARY;
import static org.apache.parquet.schema.PrimitiveType.PrimitiveTypeName.BOOLEAN;
import static org.apache.parquet.schema.PrimitiveType.PrimitiveTypeName.DOUBLE;
import static org.apache.parquet.schema.PrimitiveType.PrimitiveTypeName.FIXED_LEN_BYTE_ARRAY;
import static org.apache.parquet.schema.PrimitiveType.PrimitiveTypeName.FLOAT;
import static org.apache.parquet.schema.PrimitiveType.PrimitiveTypeName.INT32;
import static org.apache.parquet.schema.PrimitiveType.PrimitiveTypeName.INT64;

import dev.deltalog.model.types.DataType;
import dev.deltalog.model.types.DecimalType;
import dev.deltalog.model.types.PrimitiveType;
import dev.deltalog.runtime.internal.parquet.columns.Group;
import dev.deltalog.runtime.internal.parquet.format.LeafWriter;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.util.Arrays;
import org.apache.parquet.schema.LogicalTypeAnnotation;
import org.apache.parquet.schema.Types;
import org.jspecify.annotations.Nullable;

/** Writes values of one of the table's own types, stored as the specification maps them to Parquet. */
record TypedSink(DataType type, LeafWriter leaf) {
    private static final int INT_DIGITS = 9;
    private static final int LONG_DIGITS = 18;
    private static final int WIDE_DECIMAL_BYTES = 16;

    static TypedSink of(Group parent, String name, DataType type) {
        var stored = type instanceof DecimalType decimal ? stored(decimal) : stored((PrimitiveType) type);
        return new TypedSink(type, parent.leaf(stored.named(name)));
    }

    private static Types.PrimitiveBuilder<org.apache.parquet.schema.PrimitiveType> stored(DecimalType type) {
        int digits = type.getPrecision();
        var stored = digits > LONG_DIGITS
                ? Types.optional(FIXED_LEN_BYTE_ARRAY).length(WIDE_DECIMAL_BYTES)
                : Types.optional(digits > INT_DIGITS ? INT64 : INT32);
        return stored.as(LogicalTypeAnnotation.decimalType(type.getScale(), digits));
    }

    private static Types.PrimitiveBuilder<org.apache.parquet.schema.PrimitiveType> stored(PrimitiveType type) {
        return switch (type) {
            case STRING -> Types.optional(BINARY).as(LogicalTypeAnnotation.stringType());
            case BINARY -> Types.optional(BINARY);
            case BOOLEAN -> Types.optional(BOOLEAN);
            case BYTE -> Types.optional(INT32).as(LogicalTypeAnnotation.intType(Byte.SIZE, true));
            case SHORT -> Types.optional(INT32).as(LogicalTypeAnnotation.intType(Short.SIZE, true));
            case INTEGER -> Types.optional(INT32);
            case LONG -> Types.optional(INT64);
            case FLOAT -> Types.optional(FLOAT);
            case DOUBLE -> Types.optional(DOUBLE);
            case DATE -> Types.optional(INT32).as(LogicalTypeAnnotation.dateType());
            case TIMESTAMP -> Types.optional(INT64).as(LogicalTypeAnnotation.timestampType(true, MICROS));
            case TIMESTAMP_NTZ -> Types.optional(INT64).as(LogicalTypeAnnotation.timestampType(false, MICROS));
            case VARIANT, VOID -> throw new IllegalArgumentException(type + " has no single column");
        };
    }

    /** Writes null for a value that the column cannot hold exactly. Says whether a value was written. */
    boolean write(@Nullable Object value) {
        try {
            if (value != null) {
                writeExactly(value);
                return true;
            }
        } catch (ArithmeticException inexact) {
            // Nothing was written yet.
        }
        leaf.writeNull(0);
        return false;
    }

    private void writeExactly(Object value) {
        if (type instanceof DecimalType decimal) {
            writeDecimal(((BigDecimal) value).setScale(decimal.getScale()), decimal.getPrecision());
            return;
        }
        switch ((PrimitiveType) type) {
            case STRING -> leaf.write((String) value, 0);
            case BINARY -> leaf.write((byte[]) value, 0);
            case BOOLEAN -> leaf.write(((Boolean) value).booleanValue(), 0);
            case BYTE, SHORT, INTEGER -> leaf.write(((Number) value).intValue(), 0);
            case LONG -> leaf.write(((Number) value).longValue(), 0);
            case FLOAT -> leaf.write(((Number) value).floatValue(), 0);
            case DOUBLE -> leaf.write(((Number) value).doubleValue(), 0);
            case DATE -> leaf.write(Math.toIntExact(((LocalDate) value).toEpochDay()), 0);
            case TIMESTAMP -> leaf.write(micros((Instant) value), 0);
            case TIMESTAMP_NTZ -> leaf.write(micros(((LocalDateTime) value).toInstant(ZoneOffset.UTC)), 0);
            case VARIANT, VOID -> throw new IllegalStateException(type + " has no single column");
        }
    }

    private void writeDecimal(BigDecimal value, int digits) {
        if (value.precision() > digits) {
            throw new ArithmeticException("too many digits");
        }
        BigInteger unscaled = value.unscaledValue();
        if (digits <= INT_DIGITS) {
            leaf.write(unscaled.intValueExact(), 0);
        } else if (digits <= LONG_DIGITS) {
            leaf.write(unscaled.longValueExact(), 0);
        } else {
            byte[] shortest = unscaled.toByteArray();
            byte[] padded = new byte[WIDE_DECIMAL_BYTES];
            Arrays.fill(padded, (byte) (unscaled.signum() < 0 ? -1 : 0));
            System.arraycopy(shortest, 0, padded, padded.length - shortest.length, shortest.length);
            leaf.write(padded, 0);
        }
    }

    @SuppressWarnings("JavaInstantGetSecondsGetNano") // Both parts are used.
    private static long micros(Instant time) {
        return Math.addExact(Math.multiplyExact(time.getEpochSecond(), 1_000_000), time.getNano() / 1000);
    }
}

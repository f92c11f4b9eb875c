package dev.deltalog.runtime.internal.parquet;

import static org.apache.parquet.schema.PrimitiveType.PrimitiveTypeName.BOOLEAN;
import static org.apache.parquet.schema.PrimitiveType.PrimitiveTypeName.DOUBLE;
import static org.apache.parquet.schema.PrimitiveType.PrimitiveTypeName.FLOAT;

import dev.deltalog.model.types.DataType;
import dev.deltalog.model.types.DecimalType;
import dev.deltalog.runtime.internal.parquet.columns.Group;
import dev.deltalog.runtime.internal.parquet.format.LeafWriter;
import dev.deltalog.runtime.internal.protocol.TimePrecision;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.time.LocalDate;
import java.util.Arrays;
import org.apache.parquet.schema.Type.Repetition;
import org.jspecify.annotations.Nullable;

/** Writes values of one of the table's own types, stored as the specification maps them to Parquet. */
record TypedSink(DataType type, LeafWriter leaf) {
    static TypedSink of(Group parent, String name, DataType type) {
        return new TypedSink(type, parent.leaf(StoredTypes.leaf(name, type, Repetition.OPTIONAL)));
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
        switch (type.valueClass()) {
            case BIG_DECIMAL -> writeDecimal((BigDecimal) value, (DecimalType) type);
            case STRING -> leaf.write((String) value, 0);
            case BYTES -> leaf.write((byte[]) value, 0);
            case BOOLEAN -> leaf.write(((Boolean) value).booleanValue(), 0);
            case BYTE, SHORT, INTEGER -> leaf.write(((Number) value).intValue(), 0);
            case LONG -> leaf.write(((Number) value).longValue(), 0);
            case FLOAT -> leaf.write(((Number) value).floatValue(), 0);
            case DOUBLE -> leaf.write(((Number) value).doubleValue(), 0);
            case LOCAL_DATE -> leaf.write(Math.toIntExact(((LocalDate) value).toEpochDay()), 0);
            case INSTANT, LOCAL_DATE_TIME -> leaf.write(TimePrecision.of(type).ticks(value), 0);
            case NONE -> throw new IllegalStateException(type + " has no single column");
        }
    }

    private void writeDecimal(BigDecimal number, DecimalType decimal) {
        BigDecimal value = number.setScale(decimal.getScale());
        int digits = decimal.getPrecision();
        if (value.precision() > digits) {
            throw new ArithmeticException("too many digits");
        }
        BigInteger unscaled = value.unscaledValue();
        if (digits <= StoredTypes.INT_DIGITS) {
            leaf.write(unscaled.intValueExact(), 0);
        } else if (digits <= StoredTypes.LONG_DIGITS) {
            leaf.write(unscaled.longValueExact(), 0);
        } else {
            byte[] shortest = unscaled.toByteArray();
            byte[] padded = new byte[StoredTypes.decimalBytes(digits)];
            Arrays.fill(padded, (byte) (unscaled.signum() < 0 ? -1 : 0));
            System.arraycopy(shortest, 0, padded, padded.length - shortest.length, shortest.length);
            leaf.write(padded, 0);
        }
    }
}

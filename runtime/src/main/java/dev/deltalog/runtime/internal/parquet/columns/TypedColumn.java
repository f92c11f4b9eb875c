package dev.deltalog.runtime.internal.parquet.columns;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.deltalog.runtime.internal.parquet.format.ColumnCursor;
import dev.deltalog.runtime.internal.parquet.format.Field;
import dev.deltalog.runtime.internal.parquet.format.ParquetFormatException;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.time.temporal.ChronoUnit;
import org.apache.parquet.bytes.BytesUtils;
import org.apache.parquet.format.ConvertedType;
import org.apache.parquet.format.SchemaElement;
import org.apache.parquet.format.TimeUnit;
import org.apache.parquet.format.TimestampType;
import org.apache.parquet.format.Type;
import org.jspecify.annotations.Nullable;

/** Reads a leaf whose type is known only from the file, such as a column's minimum, as the closest Java type. */
public final class TypedColumn extends LeafColumn<Object> {
    private static final long JULIAN_DAY_OF_EPOCH = 2_440_588;
    private static final int MAX_SCALE = 1000;

    private final SchemaElement element;
    private final ValueKind kind;

    public TypedColumn(Scope scope, Field leaf) {
        super(scope, leaf);
        this.element = leaf.element();
        this.kind = ValueKind.of(leaf);
    }

    @Override
    protected Object value(ColumnCursor at) {
        return switch (kind) {
            case BOOLEAN -> at.readBoolean();
            case INT -> at.readInt();
            case LONG -> at.readLong();
            case FLOAT -> at.readFloat();
            case DOUBLE -> at.readDouble();
            case STRING -> at.readString();
            case DECIMAL ->
                decimal(
                        element,
                        switch (element.getType()) {
                            case INT32 -> BigInteger.valueOf(at.readInt());
                            case INT64 -> BigInteger.valueOf(at.readLong());
                            default -> new BigInteger(at.readBytes());
                        });
            case DATE -> LocalDate.ofEpochDay(at.readInt());
            case TIMESTAMP ->
                element.getType() == Type.INT96 ? julian(at.readBytes()) : timestamp(element, at.readLong());
            case BYTES, OTHER -> at.readBytes();
        };
    }

    @Override
    protected void values(ColumnCursor at, long firstRow, @Nullable Object[] into, int place, int count) {
        if (kind == ValueKind.LONG) {
            at.readLongs(into, place, count);
        } else {
            super.values(at, firstRow, into, place, count);
        }
    }

    /** Decodes a bound from the footer. Null for the types whose bounds are not relied on, and for a damaged bound. */
    public static @Nullable Object bound(Field leaf, byte[] plain) {
        SchemaElement element = leaf.element();
        ValueKind kind = ValueKind.of(leaf);
        if (kind == ValueKind.STRING) {
            // A writer may have cut the bound inside a character.
            String text = new String(plain, UTF_8);
            return text.indexOf('\uFFFD') < 0 ? text : null;
        }
        int width = switch (element.getType()) {
            case BOOLEAN -> 1;
            case INT32 -> Integer.BYTES;
            case INT64 -> Long.BYTES;
            default -> -1;
        };
        if (plain.length != width) {
            return null;
        }
        long number = width == 1
                ? plain[0]
                : width == Integer.BYTES ? BytesUtils.bytesToInt(plain) : BytesUtils.bytesToLong(plain);
        return switch (kind) {
            case BOOLEAN -> number != 0;
            case INT, LONG -> number;
            case DECIMAL -> decimal(element, BigInteger.valueOf(number));
            case DATE -> LocalDate.ofEpochDay(number);
            case TIMESTAMP -> timestamp(element, number);
            default -> null;
        };
    }

    private static BigDecimal decimal(SchemaElement element, BigInteger unscaled) {
        int scale = element.isSetLogicalType()
                ? element.getLogicalType().getDECIMAL().getScale()
                : element.getScale();
        ParquetFormatException.unless(scale >= 0 && scale <= MAX_SCALE, "a decimal's scale is out of range");
        return new BigDecimal(unscaled, scale);
    }

    private static Instant julian(byte[] bytes) {
        ByteBuffer value = ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN);
        long nanos = value.getLong();
        return Instant.EPOCH
                .plus(value.getInt() - JULIAN_DAY_OF_EPOCH, ChronoUnit.DAYS)
                .plusNanos(nanos);
    }

    private static Object timestamp(SchemaElement element, long ticks) {
        if (!element.isSetLogicalType()) {
            boolean millis = element.getConverted_type() == ConvertedType.TIMESTAMP_MILLIS;
            return Instant.EPOCH.plus(ticks, millis ? ChronoUnit.MILLIS : ChronoUnit.MICROS);
        }
        TimestampType type = element.getLogicalType().getTIMESTAMP();
        TimeUnit unit = type.getUnit();
        Instant instant = Instant.EPOCH.plus(
                ticks,
                unit.isSetMILLIS() ? ChronoUnit.MILLIS : unit.isSetMICROS() ? ChronoUnit.MICROS : ChronoUnit.NANOS);
        return type.isIsAdjustedToUTC() ? instant : LocalDateTime.ofInstant(instant, ZoneOffset.UTC);
    }
}

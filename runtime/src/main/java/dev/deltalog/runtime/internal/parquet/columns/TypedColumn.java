package dev.deltalog.runtime.internal.parquet.columns;

import dev.deltalog.runtime.internal.parquet.format.ColumnCursor;
import dev.deltalog.runtime.internal.parquet.format.Field;
import dev.deltalog.runtime.internal.parquet.format.ParquetFormatException;
import java.io.IOException;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.time.temporal.ChronoUnit;
import org.apache.parquet.format.ConvertedType;
import org.apache.parquet.format.SchemaElement;
import org.apache.parquet.format.TimeUnit;
import org.apache.parquet.format.TimestampType;
import org.apache.parquet.format.Type;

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
    protected Object value(ColumnCursor at) throws IOException {
        return switch (kind) {
            case BOOLEAN -> at.readBoolean();
            case INT -> at.readInt();
            case LONG -> at.readLong();
            case FLOAT -> at.readFloat();
            case DOUBLE -> at.readDouble();
            case STRING -> at.readString();
            case DECIMAL -> decimal(at);
            case DATE -> LocalDate.ofEpochDay(at.readInt());
            case TIMESTAMP -> element.getType() == Type.INT96 ? julian(at.readBytes()) : timestamp(at.readLong());
            case BYTES, OTHER -> at.readBytes();
        };
    }

    private BigDecimal decimal(ColumnCursor at) throws IOException {
        int scale = element.isSetLogicalType()
                ? element.getLogicalType().getDECIMAL().getScale()
                : element.getScale();
        ParquetFormatException.unless(scale >= 0 && scale <= MAX_SCALE, "a decimal's scale is out of range");
        return switch (element.getType()) {
            case INT32 -> BigDecimal.valueOf(at.readInt(), scale);
            case INT64 -> BigDecimal.valueOf(at.readLong(), scale);
            default -> new BigDecimal(new BigInteger(at.readBytes()), scale);
        };
    }

    private static Instant julian(byte[] bytes) {
        ByteBuffer value = ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN);
        long nanos = value.getLong();
        return Instant.EPOCH
                .plus(value.getInt() - JULIAN_DAY_OF_EPOCH, ChronoUnit.DAYS)
                .plusNanos(nanos);
    }

    private Object timestamp(long ticks) {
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

package dev.deltalog.model.types;

import com.esotericsoftware.kryo.DefaultSerializer;
import dev.deltalog.model.DeltaLogException;
import dev.deltalog.model.internal.kryo.KryoValues;
import org.jspecify.annotations.Nullable;

/** An exact number with a fixed count of digits. Its values are {@code BigDecimal}s. */
@DefaultSerializer(KryoValues.class)
public final class DecimalType implements DataType {
    private static final long serialVersionUID = 1L;
    private static final int MAX_PRECISION = 38;

    private final int precision;
    private final int scale;

    private DecimalType(int precision, int scale) {
        this.precision = precision;
        this.scale = scale;
    }

    /**
     * A decimal of {@code precision} digits, {@code scale} of them after the point.
     *
     * @throws DeltaLogException unless the precision is from 1 to 38, and the scale from 0 to the precision
     */
    public static DecimalType of(int precision, int scale) {
        if (!isValid(precision, scale)) {
            throw new DeltaLogException("decimal(" + precision + "," + scale
                    + ") is not a type: the precision must be from 1 to 38, and the scale from 0 to the precision");
        }
        return new DecimalType(precision, scale);
    }

    static boolean isValid(int precision, int scale) {
        return precision >= 1 && precision <= MAX_PRECISION && scale >= 0 && scale <= precision;
    }

    /** The number of digits in all. */
    public int getPrecision() {
        return precision;
    }

    /** The number of digits after the point. */
    public int getScale() {
        return scale;
    }

    @Override
    public ValueClass valueClass() {
        return ValueClass.BIG_DECIMAL;
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof DecimalType that && precision == that.precision && scale == that.scale;
    }

    @Override
    public int hashCode() {
        return precision * 64 + scale;
    }

    @Override
    public String toString() {
        return "decimal(" + precision + "," + scale + ")";
    }
}

package dev.deltalog.runtime;

import com.esotericsoftware.kryo.DefaultSerializer;
import dev.deltalog.model.DeltaLogException;
import dev.deltalog.model.internal.json.WireForm;
import dev.deltalog.model.internal.kryo.KryoValues;
import dev.deltalog.runtime.internal.stats.AggregateForm;
import java.io.Serializable;
import java.util.Arrays;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * What the log says of a count, a minimum or a maximum: its exact value, or why only the rows can tell. Its JSON is {@code
 * {"exact":true,"type":"long","value":12}} or {@code {"exact":false,"doubt":"..."}}. SQL's null has no type and no value.
 */
@WireForm(AggregateForm.class)
@DefaultSerializer(KryoValues.class)
public final class Aggregate<T> implements Serializable {
    private static final long serialVersionUID = 1L;

    @SuppressWarnings("serial") // The Java class of every data type is serializable.
    private final @Nullable T value;

    private final @Nullable String doubt;

    /** Creates an answer, which is exact if there is no doubt. */
    public Aggregate(@Nullable T value, @Nullable String doubt) {
        this.value = doubt == null ? value : null;
        this.doubt = doubt;
    }

    /** Whether reading the rows would give the same value. */
    public boolean isExact() {
        return doubt == null;
    }

    /**
     * The exact value. Empty stands for SQL's null: the minimum or maximum where no row has a value. A count is never empty.
     *
     * @throws DeltaLogException if it is not {@linkplain #isExact exact}
     */
    public Optional<T> getValue() {
        if (doubt != null) {
            throw new DeltaLogException("The log has no exact answer. " + doubt);
        }
        return Optional.ofNullable(value);
    }

    /** Why the log has no exact answer, as a sentence for people. Empty if it has one. */
    public Optional<String> getDoubt() {
        return Optional.ofNullable(doubt);
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Aggregate<?> that
                && Objects.deepEquals(value, that.value)
                && Objects.equals(doubt, that.doubt);
    }

    @Override
    public int hashCode() {
        return Arrays.deepHashCode(new Object[] {value, doubt});
    }

    @Override
    public String toString() {
        return doubt == null ? String.valueOf(value) : "not exact: " + doubt;
    }
}

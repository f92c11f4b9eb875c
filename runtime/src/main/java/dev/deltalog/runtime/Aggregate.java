package dev.deltalog.runtime;

import dev.deltalog.model.DeltaLogException;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** What the log says of a count, a minimum or a maximum: its exact value, or why only the rows can tell. */
public final class Aggregate<T> {
    private final @Nullable T value;
    private final @Nullable String doubt;

    /** Creates an answer, which is exact if there is no doubt. */
    public Aggregate(@Nullable T value, @Nullable String doubt) {
        this.value = value;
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
    public String toString() {
        return doubt == null ? String.valueOf(value) : "not exact: " + doubt;
    }
}

package dev.deltalog.runtime.internal.io.concurrent;

import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A value that is computed once, when first asked for. A failure is not remembered, so the next call tries again. */
public final class Lazy<T> implements Supplier<T> {
    private final Supplier<T> compute;
    private volatile @Nullable T value;

    public Lazy(Supplier<T> compute) {
        this.compute = compute;
    }

    public static <T> Lazy<T> of(T known) {
        Lazy<T> lazy = new Lazy<>(() -> known);
        lazy.value = known;
        return lazy;
    }

    @Override
    public synchronized T get() {
        T result = value;
        if (result == null) {
            result = compute.get();
            value = result;
        }
        return result;
    }

    public Optional<T> ifComputed() {
        return Optional.ofNullable(value);
    }
}

package dev.deltalog.runtime;

import org.jspecify.annotations.Nullable;

/**
 * What one call found or did. Unlike a value, a result is equal only to itself, and has no serialized form: it may hold a
 * failure, or a location that means something only on this machine.
 */
public abstract class Result {
    /** Only the library has results. */
    protected Result() {}

    @Override
    public final boolean equals(@Nullable Object other) {
        return this == other;
    }

    @Override
    public final int hashCode() {
        return System.identityHashCode(this);
    }
}

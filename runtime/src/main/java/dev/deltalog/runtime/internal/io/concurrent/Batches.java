package dev.deltalog.runtime.internal.io.concurrent;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** A cursor that does a bounded amount of work per step. Threads may take turns with it, but never share it. */
public interface Batches<T> extends AutoCloseable {
    /** The next items, possibly none, in a list that the caller may change. Null at the end. */
    @Nullable
    List<T> next();

    /** Releases the files held. Closing twice is harmless. */
    @Override
    default void close() {}
}

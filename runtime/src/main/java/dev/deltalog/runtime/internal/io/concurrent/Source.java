package dev.deltalog.runtime.internal.io.concurrent;

import java.util.function.Supplier;

/**
 * Something to read, not yet open.
 *
 * @param weight about how many bytes of heap it takes while it is being read ahead
 */
public record Source<T>(long weight, Supplier<Batches<T>> open) {}

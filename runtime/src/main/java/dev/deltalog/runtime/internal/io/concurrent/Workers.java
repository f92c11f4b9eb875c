package dev.deltalog.runtime.internal.io.concurrent;

import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.concurrent.Executor;
import java.util.function.Function;
import java.util.function.ToLongFunction;
import org.jspecify.annotations.Nullable;

/**
 * How much a table reads at once.
 *
 * @param threads 1 leaves all work to the calling thread
 * @param executor the caller's; without one, each read starts daemon threads and ends them
 * @param context bounds what is read ahead, and has each thread's work counted for the operation that asked for it
 */
public record Workers(int threads, @Nullable Executor executor, OperationContext context) {
    public Workers(int threads, @Nullable Executor executor) {
        this(threads, executor, OperationContext.DEFAULT);
    }

    /** The batches of all sources, each source whole and in turn. */
    public <T> Batches<T> inOrder(List<Source<T>> sources) {
        // Several sources a thread, so that nobody idles while the consumer waits for the first.
        return new ReadAhead<>(sources.iterator(), this, threads == 1 ? 1 : 4 * threads, false);
    }

    /** As {@link #inOrder} for long sources, with one for each thread. The garbage collector would copy the waiting batches of more. */
    public <T> Batches<T> longInOrder(List<Source<T>> sources) {
        return new ReadAhead<>(sources.iterator(), this, threads, false);
    }

    /** The batches of all sources, mixed so that long ones are read side by side. The order is repeatable. */
    public <T> Batches<T> interleaved(List<Source<T>> sources) {
        return new ReadAhead<>(sources.iterator(), this, threads, true);
    }

    /**
     * Applies a function that needs only the processor to each batch, to several at once, and keeps their order.
     *
     * @param weigh as for a {@link Source}
     */
    public <A, B> Batches<B> compute(
            Batches<A> input, ToLongFunction<List<A>> weigh, Function<List<A>, List<B>> function) {
        Workers onCores = forProcessor();
        int cores = onCores.threads();
        Iterator<Source<B>> tasks = Cursors.stream(Cursors.mapBatches(
                        input,
                        batch -> List.of(
                                new Source<>(weigh.applyAsLong(batch), () -> Cursors.of(function.apply(batch))))))
                .iterator();
        return Cursors.closing(new ReadAhead<>(tasks, onCores, cores == 1 ? 1 : cores + 1, false), input::close);
    }

    /** The same batches, which another thread makes while the consumer works on earlier ones. */
    public <T> Batches<T> ahead(Batches<T> batches) {
        // A source that is alone would be left to the consumer.
        List<Source<T>> sources = List.of(new Source<>(0, () -> batches), new Source<>(0, () -> Cursors.of(List.of())));
        return forProcessor().inOrder(sources);
    }

    /** Applies a function that waits on storage to all items at once. */
    public <A, B> List<B> map(List<A> items, Function<A, B> function) {
        return Cursors.toList(mapLazily(items, function));
    }

    /** No more threads than cores. */
    public Workers forProcessor() {
        return new Workers(Math.min(threads, Runtime.getRuntime().availableProcessors()), executor, context);
    }

    /** Like {@link #map}, but only a few items ahead of the consumer. */
    public <A, B> Batches<B> mapLazily(List<A> items, Function<A, B> function) {
        List<Source<B>> sources = new ArrayList<>();
        for (A item : items) {
            sources.add(new Source<>(0, () -> Cursors.of(new ArrayList<>(List.of(function.apply(item))))));
        }
        return inOrder(sources);
    }

    /** The values, of which those that are still to be computed wait on storage at once. */
    public <T> List<T> computeAll(List<Lazy<T>> values) {
        map(values.stream().filter(value -> value.ifComputed().isEmpty()).toList(), Lazy::get);
        return values.stream().map(Lazy::get).toList();
    }
}

package dev.deltalog.runtime.internal.io.concurrent;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.Spliterator;
import java.util.Spliterators;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;
import java.util.stream.StreamSupport;
import org.jspecify.annotations.Nullable;

/** Makes, combines and drains {@link Batches}. */
public final class Cursors {
    private Cursors() {}

    /** One batch. */
    public static <T> Batches<T> of(List<T> batch) {
        Iterator<List<T>> once = List.of(batch).iterator();
        return () -> once.hasNext() ? once.next() : null;
    }

    public static <A, B> Batches<B> mapBatches(Batches<A> batches, Function<List<A>, List<B>> function) {
        return new Batches<>() {
            @Override
            public @Nullable List<B> next() {
                List<A> batch = batches.next();
                return batch == null ? null : function.apply(batch);
            }

            @Override
            public void close() {
                batches.close();
            }
        };
    }

    /** The batches of each part in turn. A part is opened when it is reached. */
    public static <A, T> Batches<T> concat(List<A> parts, Function<A, Batches<T>> open) {
        Iterator<A> remaining = parts.iterator();
        return new Batches<>() {
            private @Nullable Batches<T> current;

            @Override
            public @Nullable List<T> next() {
                while (current != null || remaining.hasNext()) {
                    if (current == null) {
                        current = open.apply(remaining.next());
                    }
                    List<T> batch = current.next();
                    if (batch != null) {
                        return batch;
                    }
                    close();
                }
                return null;
            }

            @Override
            public void close() {
                if (current != null) {
                    current.close();
                    current = null;
                }
            }
        };
    }

    /** The batches of cursors of several kinds in turn. Each is opened when it is reached. */
    public static <T> Batches<T> concat(List<Supplier<Batches<? extends T>>> parts) {
        return concat(parts, part -> mapBatches(part.get(), batch -> new ArrayList<T>(batch)));
    }

    /** The same batches. Closing them also runs the action. */
    public static <T> Batches<T> closing(Batches<T> batches, Runnable action) {
        return new Batches<>() {
            @Override
            public @Nullable List<T> next() {
                return batches.next();
            }

            @Override
            public void close() {
                try {
                    batches.close();
                } finally {
                    action.run();
                }
            }
        };
    }

    /** The same batches. The action runs once, when they have all been read. */
    public static <T> Batches<T> atEnd(Batches<T> batches, Runnable action) {
        Supplier<Batches<T>> end = () -> {
            action.run();
            return () -> null;
        };
        return closing(concat(List.<Supplier<Batches<T>>>of(() -> batches, end), Supplier::get), batches::close);
    }

    /** Shows each item to the observer on its way. */
    public static <T> Batches<T> peek(Batches<T> batches, Consumer<T> observer) {
        return mapBatches(batches, batch -> {
            batch.forEach(observer);
            return batch;
        });
    }

    /** Reads to the end, and closes. */
    public static <T> List<T> toList(Batches<T> batches) {
        List<T> all = new ArrayList<>();
        forEach(batches, all::add);
        return all;
    }

    /** Hands each item to the action, and closes. */
    public static <T> void forEach(Batches<T> batches, Consumer<T> action) {
        try (batches) {
            for (List<T> batch = batches.next(); batch != null; batch = batches.next()) {
                batch.forEach(action);
            }
        }
    }

    /** A stream that releases the cursor when it ends, fails or is closed. */
    public static <T> Stream<T> stream(Batches<T> batches) {
        Items<T> items = new Items<>(batches);
        return StreamSupport.stream(items, false).onClose(items::close);
    }

    /** A lazy stream of what the supplier gives before its first null. */
    public static <T> Stream<T> generate(Supplier<@Nullable T> supplier) {
        return stream(() -> {
            T item = supplier.get();
            return item == null ? null : List.of(item);
        });
    }

    private static final class Items<T> extends Spliterators.AbstractSpliterator<T> {
        private final Batches<T> batches;
        private Iterator<T> batch = Collections.emptyIterator();
        private @Nullable RuntimeException failure;
        private boolean ended;

        Items(Batches<T> batches) {
            super(Long.MAX_VALUE, Spliterator.ORDERED | Spliterator.NONNULL);
            this.batches = batches;
        }

        @Override
        public boolean tryAdvance(Consumer<? super T> action) {
            while (!batch.hasNext()) {
                if (!fetch()) {
                    return false;
                }
            }
            action.accept(batch.next());
            return true;
        }

        @Override
        public void forEachRemaining(Consumer<? super T> action) {
            do {
                batch.forEachRemaining(action);
            } while (fetch());
        }

        private boolean fetch() {
            // An iterator that carried on after a failure or a close would look complete, and be short.
            if (failure != null) {
                throw failure;
            }
            try {
                List<T> next = ended ? null : batches.next();
                if (next == null) {
                    ended = true;
                    batches.close();
                    return false;
                }
                batch = next.iterator();
                return true;
            } catch (RuntimeException e) {
                failure = e;
                batches.close();
                throw e;
            }
        }

        void close() {
            if (!ended && failure == null) {
                failure = new IllegalStateException("the stream is closed");
            }
            batches.close();
        }
    }
}

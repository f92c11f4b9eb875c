package dev.deltalog.runtime.internal.jobs.follow;

import java.util.Iterator;
import org.jspecify.annotations.Nullable;

/** An iterator whose next element can be looked at before it is taken. */
final class Peeking<T> implements Iterator<T> {
    private final Iterator<T> rest;
    private @Nullable T seen;

    Peeking(Iterator<T> elements) {
        this.rest = elements;
    }

    T peek() {
        if (seen == null) {
            seen = rest.next();
        }
        return seen;
    }

    @Override
    public boolean hasNext() {
        return seen != null || rest.hasNext();
    }

    @Override
    public T next() {
        T taken = peek();
        seen = null;
        return taken;
    }
}

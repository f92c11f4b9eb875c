package dev.deltalog.runtime.internal.io.concurrent;

import dev.deltalog.model.DeltaLogException;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.concurrent.Executor;
import java.util.concurrent.RejectedExecutionException;
import org.jspecify.annotations.Nullable;

/**
 * One source being read ahead into a short queue. A worker never waits for the consumer: it leaves when the queue is
 * full. The consumer never waits for a worker to start: it does the step itself. So any executor is free of deadlock.
 */
final class PrefetchQueue<T> implements Runnable {
    private static final int DEPTH = 3;

    private final Source<T> source;
    private final @Nullable Executor executor;
    private final Deque<List<T>> ready = new ArrayDeque<>();

    // Touched only by the thread that has set "busy".
    private @Nullable Batches<T> cursor;

    private boolean busy;
    private boolean queued;
    private boolean ended;
    private @Nullable Throwable failure;

    PrefetchQueue(Source<T> source, @Nullable Executor executor) {
        this.source = source;
        this.executor = executor;
    }

    long weight() {
        return source.weight();
    }

    /** Asks a worker to fill the queue. */
    void prefetch() {
        synchronized (this) {
            if (executor == null || queued || !hasWork()) {
                return;
            }
            queued = true;
        }
        try {
            executor.execute(this);
        } catch (RejectedExecutionException e) {
            // The consumer will do the work.
            synchronized (this) {
                queued = false;
            }
        }
    }

    @Override
    public void run() {
        synchronized (this) {
            queued = false;
        }
        while (claim()) {
            step();
        }
    }

    /** The next batch, or null at the end. */
    @Nullable
    List<T> take() {
        while (awaitBatchOrClaim()) {
            step();
        }
        List<T> batch;
        synchronized (this) {
            batch = ready.poll();
            if (batch == null && failure instanceof Error error) {
                throw error;
            }
            if (batch == null && failure != null) {
                throw failure instanceof RuntimeException unchecked
                        ? unchecked
                        : new DeltaLogException("cannot read the log: " + failure, failure);
            }
        }
        prefetch();
        return batch;
    }

    /** Stops reading. A step in progress releases the cursor when it ends. */
    synchronized void cancel() {
        ended = true;
        ready.clear();
        if (!busy) {
            release();
        }
    }

    synchronized void awaitIdle() throws InterruptedException {
        while (busy) {
            wait();
        }
    }

    private boolean hasWork() {
        return !busy && !ended && ready.size() < DEPTH;
    }

    private synchronized boolean claim() {
        boolean claimed = hasWork();
        busy |= claimed;
        return claimed;
    }

    private synchronized boolean awaitBatchOrClaim() {
        try {
            while (busy && ready.isEmpty()) {
                wait();
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new DeltaLogException("interrupted while reading the log", e);
        }
        return ready.isEmpty() && claim();
    }

    private void step() {
        List<T> batch = null;
        Throwable thrown = null;
        try {
            if (cursor == null) {
                cursor = source.open().get();
            }
            batch = cursor.next();
        } catch (Throwable e) {
            thrown = e;
        }
        finishStep(batch, thrown);
    }

    private synchronized void finishStep(@Nullable List<T> batch, @Nullable Throwable thrown) {
        busy = false;
        notifyAll();
        failure = thrown;
        if (batch == null || ended) {
            ended = true;
            release();
        } else {
            ready.add(batch);
        }
    }

    private void release() {
        Batches<T> open = cursor;
        cursor = null;
        try {
            if (open != null) {
                open.close();
            }
        } catch (RuntimeException e) {
            failure = failure == null ? e : failure;
        }
    }
}

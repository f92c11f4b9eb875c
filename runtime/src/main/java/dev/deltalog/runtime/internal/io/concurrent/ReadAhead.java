package dev.deltalog.runtime.internal.io.concurrent;

import dev.deltalog.runtime.internal.report.Meter;
import dev.deltalog.runtime.internal.report.Reporter;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Iterator;
import java.util.List;
import java.util.concurrent.Executor;
import org.jspecify.annotations.Nullable;

/** Reads a window of sources at once, bounded in count and in weight, for one consumer. */
final class ReadAhead<T> implements Batches<T> {
    private final Iterator<Source<T>> sources;
    private final int maxQueues;
    private final boolean interleaved;
    private final Workers workers;
    private final Deque<PrefetchQueue<T>> queues = new ArrayDeque<>();
    private final Reporter reporter;
    private final Meter meter;
    private @Nullable DaemonPool ownPool;
    private @Nullable Source<T> waiting;
    private boolean isFirst = true;
    private boolean closed;
    private long weight;

    ReadAhead(Iterator<Source<T>> sources, Workers workers, int maxQueues, boolean interleaved) {
        this.sources = sources;
        this.reporter = workers.context().reporter();
        this.meter = reporter.meter();
        this.maxQueues = maxQueues;
        this.interleaved = interleaved;
        this.workers = workers;
    }

    @Override
    public @Nullable List<T> next() {
        for (admit(); !queues.isEmpty(); admit()) {
            List<T> batch = queues.getFirst().take();
            if (batch != null) {
                if (interleaved) {
                    queues.addLast(queues.removeFirst());
                }
                return batch;
            }
            weight -= queues.removeFirst().weight();
        }
        return null;
    }

    @Override
    public void close() {
        closed = true;
        queues.forEach(PrefetchQueue::cancel);
        try {
            while (!queues.isEmpty()) {
                queues.removeFirst().awaitIdle();
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
        if (ownPool != null) {
            ownPool.close();
        }
    }

    private Executor counting(Executor threads) {
        return task -> threads.execute(() -> reporter.counting(meter, () -> {
            task.run();
            return task;
        }));
    }

    private void admit() {
        while (!closed && queues.size() < maxQueues && (waiting != null || sources.hasNext())) {
            Source<T> source = waiting == null ? sources.next() : waiting;
            if (!queues.isEmpty()
                    && weight + source.weight() > workers.context().budget().bytes(HeapShare.READ_AHEAD)) {
                waiting = source;
                return;
            }
            boolean isOnly = isFirst && !sources.hasNext();
            PrefetchQueue<T> queue = new PrefetchQueue<>(source, isOnly || workers.threads() == 1 ? null : executor());
            waiting = null;
            isFirst = false;
            weight += source.weight();
            queues.addLast(queue);
            queue.prefetch();
        }
    }

    private Executor executor() {
        Executor threads = workers.executor();
        if (threads == null) {
            ownPool = ownPool == null ? new DaemonPool(workers.threads()) : ownPool;
            threads = ownPool;
        }
        return meter.isOn() ? counting(threads) : threads;
    }
}

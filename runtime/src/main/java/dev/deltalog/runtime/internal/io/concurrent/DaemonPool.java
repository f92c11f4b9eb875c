package dev.deltalog.runtime.internal.io.concurrent;

import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.Executor;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;

/** The threads of one read. They start on demand, and end by themselves if the read is abandoned without a close. */
final class DaemonPool implements Executor {
    private static final long IDLE_SECONDS = 2;

    private final List<Thread> started = new CopyOnWriteArrayList<>();
    private final ThreadPoolExecutor pool;

    DaemonPool(int threads) {
        pool = new ThreadPoolExecutor(
                threads, threads, IDLE_SECONDS, TimeUnit.SECONDS, new LinkedBlockingQueue<>(), this::newThread);
        pool.allowCoreThreadTimeOut(true);
    }

    @Override
    public void execute(Runnable task) {
        pool.execute(task);
    }

    /** Returns when the threads are gone, unless the caller is interrupted. */
    void close() {
        pool.shutdown();
        try {
            for (Thread thread : started) {
                thread.join();
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    private Thread newThread(Runnable body) {
        Thread thread = new Thread(body, "deltalog-reader");
        thread.setDaemon(true);
        started.removeIf(earlier -> earlier.getState() == Thread.State.TERMINATED);
        started.add(thread);
        return thread;
    }
}

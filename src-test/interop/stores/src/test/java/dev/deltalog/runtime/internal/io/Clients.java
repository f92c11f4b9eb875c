package dev.deltalog.runtime.internal.io;

import java.time.Duration;

/** Lets tests of another package move the time of the cache of clients. */
public final class Clients {
    private Clients() {}

    /** Closes, on this thread, the clients that would have closed after the given time without use. */
    public static void idleFor(Duration time) {
        long later = System.nanoTime() + time.toNanos();
        SharedClient.OPEN.values().forEach(client -> client.closeIfIdle(later, Runnable::run));
    }
}

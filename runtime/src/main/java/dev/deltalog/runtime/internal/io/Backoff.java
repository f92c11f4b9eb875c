package dev.deltalog.runtime.internal.io;

import java.io.InterruptedIOException;
import java.util.concurrent.ThreadLocalRandom;

/** Waits between tries. The wait is random, so that two writers do not collide again, and its ceiling doubles. */
public record Backoff(long firstMillis, long longestMillis) {
    /** Waits after the given number of failed tries, from 1. */
    public void pause(int tries) throws InterruptedIOException {
        pause(tries, 0);
    }

    /** The same, plus the time that the server asked for. */
    public void pause(int tries, long askedMillis) throws InterruptedIOException {
        try {
            Thread.sleep(askedMillis + ThreadLocalRandom.current().nextLong(ceilingMillis(tries) + 1));
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new InterruptedIOException("interrupted while waiting to retry");
        }
    }

    long ceilingMillis(int tries) {
        return Math.min(longestMillis, firstMillis << Math.min(tries - 1, 20));
    }
}

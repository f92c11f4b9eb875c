package dev.deltalog.runtime.internal.io;

import java.io.InterruptedIOException;
import java.util.concurrent.ThreadLocalRandom;

/**
 * Waits between tries. The wait is random, so that two writers do not collide again. It lasts at least half of a ceiling that
 * doubles, so that a few tries always outlast a short outage.
 */
public record Backoff(long firstMillis, long longestMillis) {
    /** Waits after the given number of failed tries, from 1. */
    public void pause(int tries) throws InterruptedIOException {
        pause(tries, 0);
    }

    /** The same, plus the time that the server asked for. */
    public void pause(int tries, long askedMillis) throws InterruptedIOException {
        try {
            Thread.sleep(askedMillis + drawMillis(tries));
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new InterruptedIOException("interrupted while waiting to retry");
        }
    }

    long drawMillis(int tries) {
        long ceiling = ceilingMillis(tries);
        return ThreadLocalRandom.current().nextLong(ceiling / 2, ceiling + 1);
    }

    long ceilingMillis(int tries) {
        return Math.min(longestMillis, firstMillis << Math.min(tries - 1, 20));
    }
}

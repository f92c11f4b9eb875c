package dev.deltalog.suites.simulation;

import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.concurrent.Executor;
import java.util.concurrent.Executors;
import java.util.concurrent.Semaphore;

/** The simulated clock, and the threads of the actors. One thread runs at a time: the one whose sleep ends first. */
final class Scheduler extends Clock {
    static final Instant START = Instant.parse("2024-03-01T00:00:00Z");

    private static final Executor THREADS = Executors.newCachedThreadPool(task -> {
        Thread thread = new Thread(task, "simulated-actor");
        thread.setDaemon(true);
        return thread;
    });

    private static final class Turn {
        final Semaphore resumed = new Semaphore(0);
        long wakesAt;

        /** Null once it has a thread. */
        Runnable unstarted;
    }

    private final Dice dice;
    private final List<Turn> sleeping = new ArrayList<>();
    private Turn running = new Turn();
    private long now = START.toEpochMilli();

    Scheduler(Dice dice) {
        this.dice = dice;
    }

    /** The work must not throw. */
    void startAfter(Duration delay, Runnable work) {
        Turn turn = new Turn();
        turn.wakesAt = now + delay.toMillis();
        turn.unstarted = () -> {
            work.run();
            resumeNext();
        };
        sleeping.add(turn);
    }

    /** Lets no other actor run. */
    void tick() {
        now++;
    }

    void sleep(Duration time) {
        sleepUntil(now + time.toMillis());
    }

    /** A sleep that draws the start of other actors into it, since that is where races are. */
    void stall(Duration time, boolean drawsAll) {
        for (Turn turn : sleeping) {
            if (turn.unstarted != null && (drawsAll || dice.oneIn(4))) {
                turn.wakesAt = Math.min(turn.wakesAt, now + dice.upTo(time).toMillis());
            }
        }
        sleep(time);
    }

    void awaitAll() {
        sleepUntil(Long.MAX_VALUE);
    }

    private void sleepUntil(long time) {
        Turn own = running;
        own.wakesAt = time;
        sleeping.add(own);
        resumeNext();
        own.resumed.acquireUninterruptibly();
    }

    private void resumeNext() {
        Turn next = Collections.min(sleeping, Comparator.comparingLong(turn -> turn.wakesAt));
        sleeping.remove(next);
        running = next;
        if (next.wakesAt != Long.MAX_VALUE) {
            now = Math.max(now, next.wakesAt);
        }
        Runnable work = next.unstarted;
        next.unstarted = null;
        if (work == null) {
            next.resumed.release();
        } else {
            THREADS.execute(work);
        }
    }

    @Override
    public long millis() {
        return now;
    }

    @Override
    public Instant instant() {
        return Instant.ofEpochMilli(now);
    }

    @Override
    public ZoneId getZone() {
        return ZoneOffset.UTC;
    }

    @Override
    public Clock withZone(ZoneId zone) {
        throw new UnsupportedOperationException();
    }
}

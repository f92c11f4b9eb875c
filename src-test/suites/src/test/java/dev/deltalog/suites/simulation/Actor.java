package dev.deltalog.suites.simulation;

import dev.deltalog.model.DeltaLogException;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.UnaryOperator;

/** One process that runs one job. Each of its store calls passes here, where it may be delayed, failed, lied to or killed. */
final class Actor {
    /** The one kind of fault that an actor meets, so that a second route always tells it the truth. */
    enum Fault {
        NONE,
        SHORT_LISTING,
        FALSE_NOT_FOUND,
        FAILED_CALL,
        KILL
    }

    enum Outcome {
        DONE,
        FAILED,
        KILLED
    }

    /** All the stalls of one job. The shortest retention is a day. */
    private static final Duration LONGEST_JOB = Duration.ofHours(12);

    private static final Duration LONGEST_STALL = Duration.ofHours(4);
    private static final Duration LONGEST_DELETE = Duration.ofMinutes(29);
    private static final int MOST_CALLS = 50_000;
    private static final ThreadLocal<Actor> CURRENT = new ThreadLocal<>();

    final World world;
    final TableModel table;
    final Job job;

    /** What its next commit must leave in the table, if the job is to copy a version. */
    Set<TableModel.LiveFile> intendedFiles;

    /** What its next commit must make of the files that it finds, if the job keeps concurrent commits. */
    UnaryOperator<Set<TableModel.LiveFile>> intendedChange;

    long startedAt;
    long committedVersion = -1;

    private final String name;
    private final Fault fault;

    /** Whether a lie is told again each time that the same question is asked. */
    private final boolean liesLast;

    /** It varies, so that a job's last observations are false about as often as its first. */
    private final int listingsPerLie;

    private final Map<String, String> listingEnds = new HashMap<>();
    private String hiddenFile;
    private boolean hasLied;
    private Duration stallsLeft;
    private boolean killed;
    private int calls;

    private Actor(World world, Job job, TableModel table, Fault fault, Duration stalls) {
        this.world = world;
        this.job = job;
        this.table = table;
        this.name = job + "#" + world.nextNumber() + " " + table;
        this.fault = fault;
        this.liesLast = !world.dice.oneIn(3);
        this.listingsPerLie = world.dice.pick(List.of(1, 2, 6));
        this.stallsLeft = stalls;
    }

    static Actor exposed(World world, Job job, TableModel table, Fault fault) {
        return new Actor(world, job, table, fault, LONGEST_JOB);
    }

    static Actor undisturbed(World world, Job job, TableModel table) {
        return new Actor(world, job, table, Fault.NONE, Duration.ZERO);
    }

    static Actor current() {
        return CURRENT.get();
    }

    /** A job may fail with the library's own exceptions. Any other is a violation. */
    Outcome run(Job.Work work) {
        CURRENT.set(this);
        startedAt = world.scheduler.millis();
        note("starts", "");
        try {
            work.run(this);
            note("is done", "");
        } catch (DeltaLogException | IOException e) {
            note("fails:", e);
            return killed ? Outcome.KILLED : Outcome.FAILED;
        } catch (RuntimeException | Error e) {
            if (!killed) {
                StringWriter stack = new StringWriter();
                e.printStackTrace(new PrintWriter(stack));
                violate("a job ends with a foreign exception", stack);
            }
            return Outcome.KILLED;
        }
        return killed ? Outcome.KILLED : Outcome.DONE;
    }

    void note(String what, Object subject) {
        world.trace.note(this, what, subject);
    }

    void violate(String rule, Object detail) {
        world.trace.violate(
                this,
                hasLied
                        ? rule + ", after a " + (fault == Fault.SHORT_LISTING ? "short listing" : "false not found")
                        : rule,
                detail);
    }

    /** It ends at its next store call. */
    void kill() {
        killed = true;
    }

    /** The time that a person takes to look at a plan. */
    void hesitate() {
        if (world.dice.oneIn(4)) {
            stall(LONGEST_STALL, false);
        }
    }

    MemoryStore.Entry lookUp(String call, String path) throws IOException {
        before(call, path, false, LONGEST_STALL);
        MemoryStore.Entry entry = world.store.get(path);
        if (entry != null
                && ((liesLast && path.equals(hiddenFile))
                        || startsToLie(Fault.FALSE_NOT_FOUND, Oracle.holdsRows(path) ? 2 : 4 * listingsPerLie))) {
            hiddenFile = path;
            world.trace.fault(this, "false not found", path);
            entry = null;
        }
        if (entry == null) {
            throw new FileNotFoundException(path);
        }
        if (call.equals("open")) {
            world.damage.afterOpen(this, path);
        }
        return entry;
    }

    List<Map.Entry<String, MemoryStore.Entry>> list(String directory) throws IOException {
        before("list", directory, false, LONGEST_STALL);
        if (!world.store.has(directory)) {
            throw new FileNotFoundException(directory);
        }
        List<Map.Entry<String, MemoryStore.Entry>> all = world.store.children(directory);
        if (!all.isEmpty() && startsToLie(Fault.SHORT_LISTING, listingsPerLie)) {
            // A listing that lacks only its last few names is the most plausible.
            int lost = world.dice.between(1, world.dice.oneIn(2) ? all.size() : Math.min(all.size(), 8));
            listingEnds.put(directory, all.get(all.size() - lost).getKey());
        }
        String end = liesLast ? listingEnds.get(directory) : listingEnds.remove(directory);
        if (end == null) {
            return all;
        }
        world.trace.fault(this, "short listing", "it ends before " + end);
        return all.stream().filter(child -> child.getKey().compareTo(end) < 0).toList();
    }

    boolean putIfAbsent(String path, byte[] content) throws IOException {
        before("put", path, path.endsWith(".json"), LONGEST_STALL);
        if (world.store.has(path)) {
            note("finds it taken", "");
            return false;
        }
        world.store.put(path, content, world.scheduler.millis());
        world.oracle.afterPut(this, path, content);
        failPerhaps("lost answer", path, 6);
        return true;
    }

    boolean delete(String path) throws IOException {
        before("delete", path, true, LONGEST_DELETE);
        if (!world.store.has(path)) {
            return false;
        }
        if (!world.store.below(path).isEmpty()) {
            throw new IOException(path + " is not empty");
        }
        world.store.remove(path);
        world.oracle.afterDelete(this, path);
        failPerhaps("lost answer", path, 6);
        return true;
    }

    /** {@code decisive} calls act on what was seen earlier, so stalls and kills favour them. */
    private void before(String call, String path, boolean decisive, Duration longestStall) throws IOException {
        if (++calls > MOST_CALLS) {
            violate("a job does not end", path);
        }
        endIfKilled();
        world.scheduler.tick();
        if (!stallsLeft.isZero() && world.dice.oneIn(decisive ? (Oracle.holdsRows(path) ? 2 : 6) : 100)) {
            stall(longestStall, decisive);
        } else if (world.dice.oneIn(world.callsPerSwitch)) {
            world.scheduler.sleep(world.dice.upTo(Duration.ofMillis(40)));
        }
        // The clock moves between any two calls, so no two commits share a time.
        world.scheduler.tick();
        if (fault == Fault.KILL && world.dice.oneIn(decisive ? 3 : 25)) {
            killed = true;
            world.trace.fault(this, "kill", "before " + call + " " + path);
        }
        endIfKilled();
        note(call, path);
        failPerhaps("failed call", path, 12);
    }

    private void stall(Duration longest, boolean decisive) {
        Duration time = world.dice.upTo(world.dice.oneIn(2) ? longest : Duration.ofMinutes(10));
        if (time.compareTo(stallsLeft) < 0) {
            stallsLeft = stallsLeft.minus(time);
            world.trace.fault(this, time.toHours() > 0 ? "stall of hours" : "stall of minutes", time);
            world.scheduler.stall(time, decisive);
        }
    }

    private boolean startsToLie(Fault lie, int oneIn) {
        boolean starts = fault == lie && !hasLied && world.dice.oneIn(oneIn);
        hasLied |= starts;
        return starts;
    }

    private void failPerhaps(String kind, String path, int oneIn) throws IOException {
        if (fault == Fault.FAILED_CALL && world.dice.oneIn(oneIn)) {
            world.trace.fault(this, kind, path);
            throw new IOException("the connection was reset");
        }
    }

    /** The library's {@code finally} blocks still run, but none of their calls reaches the store. */
    private void endIfKilled() {
        killed |= world.trace.violation().isPresent();
        if (killed) {
            throw new Killed();
        }
    }

    @Override
    public String toString() {
        return name;
    }

    private static final class Killed extends Error {
        Killed() {
            super("killed", null, true, false);
        }
    }
}

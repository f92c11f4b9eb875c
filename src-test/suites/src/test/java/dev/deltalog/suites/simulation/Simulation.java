package dev.deltalog.suites.simulation;

import dev.deltalog.runtime.maintenance.Vacuum;
import dev.deltalog.suites.simulation.Actor.Fault;
import dev.deltalog.suites.simulation.Actor.Outcome;
import dev.deltalog.suites.simulation.TableModel.Version;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/** One seed: a table and its clones live through some rounds of jobs that run side by side, with hours or days in between. */
final class Simulation {
    private static final int ROUNDS = 4;
    private static final List<Duration> PAUSES = List.of(
            Duration.ofHours(2), Duration.ofHours(30), Duration.ofDays(4), Duration.ofDays(4), Duration.ofDays(12));
    private static final List<Fault> FAULTS =
            List.of(Fault.SHORT_LISTING, Fault.SHORT_LISTING, Fault.FALSE_NOT_FOUND, Fault.FAILED_CALL, Fault.KILL);

    private final World world;
    private final Dice dice;
    private final List<Job> mix = new ArrayList<>();
    private final int jobsPerFault;

    /** The tables whose vacuum was killed in this round. */
    private final Set<TableModel> abandoned = new LinkedHashSet<>();

    private Simulation(long seed) {
        this.world = new World(seed);
        this.dice = world.dice;
        this.jobsPerFault = dice.pick(List.of(2, 2, 4, 10));
        // A seed that leaves out some jobs and favours others reaches states that an even mix rarely does.
        mix.add(Job.UPDATE);
        for (Job job : Job.values()) {
            mix.addAll(Collections.nCopies(job.weight * dice.pick(List.of(0, 1, 1, 3)), job));
        }
    }

    static Trace run(long seed) {
        SeededUuids.restart(seed);
        Simulation simulation = new Simulation(seed);
        simulation.live();
        return simulation.world.trace;
    }

    private void live() {
        TableModel first = world.newTable();
        require("a table cannot be created", Job.APPEND, first, Writes::create);
        for (Job job : List.of(Job.DELETE_ROWS, Job.UPDATE, dice.pick(List.of(Job.UPDATE, Job.OPTIMIZE)))) {
            require("a new table cannot be written", job, first, job.work);
        }
        for (int round = 0; round < ROUNDS && world.trace.violation().isEmpty(); round++) {
            world.scheduler.sleep(dice.upTo(dice.pick(PAUSES)));
            damage();
            runRound();
            if (dice.oneIn(2) || !abandoned.isEmpty()) {
                world.damage.mendCommit();
            }
            abandoned.forEach(this::restoreAfterKilledVacuum);
            abandoned.clear();
        }
        world.damage.mendCommit();
        world.existingTables().forEach(this::readRetainedVersions);
        if (dice.oneIn(10) || world.tables.stream().anyMatch(table -> table.dropped)) {
            vacuumAllGarbage(first);
        }
    }

    /** The first vacuum finds which clones are gone. By the second, nothing may hold a file but a newest version. */
    private void vacuumAllGarbage(TableModel table) {
        for (int vacuums = 0; vacuums < 2; vacuums++) {
            world.scheduler.sleep(Duration.ofDays(Upkeep.RAISED_RETENTION_DAYS + 1));
            require(
                    "a sound table cannot be vacuumed",
                    Job.VACUUM,
                    table,
                    actor -> Vacuum.plan(world.open(table)).apply());
        }
        world.store.below(table.root).keySet().stream()
                .filter(path -> Oracle.holdsRows(path)
                        && world.existingTables().stream()
                                .noneMatch(other -> other.newest().needed().contains(path)))
                .forEach(path -> world.trace.violate(table, "garbage outlasts every retention", path));
    }

    private void damage() {
        TableModel table = dice.pick(world.existingTables());
        switch (dice.between(0, 24)) {
            case 0, 1, 2 -> world.damage.cutCommit(table);
            case 3, 4 -> world.damage.cutCheckpoint(table);
            case 5 -> {
                world.damage.loseDataFile(table);
                start(Job.REPAIR, table, someDelay());
            }
            case 6, 7, 8, 9 -> {
                if (table != world.tables.get(0)) {
                    world.damage.dropClone(table);
                }
            }
            default -> {}
        }
    }

    private void runRound() {
        List<TableModel> tables = world.existingTables();
        TableModel busiest = dice.oneIn(2) ? tables.get(0) : dice.pick(tables);
        // Most harm needs a job that deletes, and another that makes the same files needed.
        if (dice.oneIn(2)) {
            start(Job.VACUUM, busiest, Duration.ofMillis(50));
            start(
                    dice.pick(List.of(Job.RESTORE, Job.RESTORE, Job.CLONE, Job.DEEP_CLONE)),
                    dice.oneIn(4) ? dice.pick(tables) : busiest,
                    someDelay());
        }
        for (int i = dice.between(1, 4); i > 0; i--) {
            start(dice.pick(mix), dice.oneIn(3) ? dice.pick(tables) : busiest, someDelay());
        }
        world.scheduler.awaitAll();
    }

    private Duration someDelay() {
        return dice.oneIn(3) ? Duration.ofMillis(50) : Duration.ofHours(5);
    }

    private void start(Job job, TableModel table, Duration longestDelay) {
        Actor actor = Actor.exposed(world, job, table, dice.oneIn(jobsPerFault) ? dice.pick(FAULTS) : Fault.NONE);
        world.scheduler.startAfter(dice.upTo(longestDelay), () -> {
            Outcome outcome = actor.run(actor.job.work);
            world.trace.count(actor.job + " started");
            if (outcome == Outcome.DONE) {
                world.trace.count(actor.job + " done");
            } else if (outcome == Outcome.KILLED && actor.job == Job.VACUUM) {
                abandoned.add(actor.table);
            }
        });
    }

    private void restoreAfterKilledVacuum(TableModel table) {
        world.scheduler.sleep(Duration.ofHours(3));
        Version version = table.newest();
        if (version.needed().stream().noneMatch(world.damage::hasLost)) {
            require("a killed vacuum blocks a restore hours later", Job.RESTORE, table, actor -> {
                Writes.update(actor);
                Upkeep.restore(actor, version);
            });
            world.trace.count("restore after a killed vacuum");
        }
    }

    /** The oldest, the newest and one between them. A checkpoint or a compaction with the wrong content shows here. */
    private void readRetainedVersions(TableModel table) {
        List<Version> retained = world.oracle.retainedInLog(table, world.scheduler.millis());
        require("a retained version cannot be read", Job.TIME_TRAVEL, table, actor -> {
            Reads.newest(actor);
            for (Version version : List.of(retained.get(0), dice.pick(retained))) {
                Reads.checkWhole(actor, world.open(table).snapshotAt(version.number()));
            }
        });
    }

    /** Runs work that must succeed, alone and without faults. */
    private void require(String rule, Job job, TableModel table, Job.Work work) {
        Actor actor = Actor.undisturbed(world, job, table);
        if (actor.run(work) != Outcome.DONE) {
            actor.violate(rule, "see its failure above");
        }
    }
}

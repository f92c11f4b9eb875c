package dev.deltalog.suites.simulation;

import dev.deltalog.runtime.DeltaLog;
import dev.deltalog.runtime.LogCleanup;
import dev.deltalog.runtime.Snapshot;
import dev.deltalog.runtime.maintenance.Clone;
import dev.deltalog.runtime.maintenance.Repair;
import dev.deltalog.runtime.maintenance.Restore;
import dev.deltalog.runtime.maintenance.Vacuum;
import dev.deltalog.runtime.maintenance.VacuumOptions;
import dev.deltalog.suites.simulation.TableModel.Version;

/** The maintenance jobs, as an operator runs them. None is forced. */
final class Upkeep {
    static final int RAISED_RETENTION_DAYS = 60;

    private Upkeep() {}

    static void vacuum(Actor actor) {
        World world = actor.world;
        Vacuum plan = Vacuum.plan(
                world.open(actor.table),
                VacuumOptions.defaults().withCommits(world.vacuumCommits).withLite(world.dice.oneIn(5)));
        actor.hesitate();
        plan.apply();
    }

    /** To reach a version that has expired, it raises the retention first, as the refusal advises. */
    static void restore(Actor actor) {
        TableModel table = actor.table;
        long now = actor.world.scheduler.millis();
        int oldestRetained = table.currentSince(table.cutOff(TableModel.FILE_RETENTION, now, now))
                .get(0)
                .number();
        // The version that expired last is the one most likely to have files that a vacuum is about to delete.
        Version version = oldestRetained > 0 && actor.world.dice.oneIn(2)
                ? table.versions.get(oldestRetained - 1)
                : Reads.someVersion(actor);
        if (version.number() < oldestRetained) {
            Writes.setRetention(actor, TableModel.FILE_RETENTION, RAISED_RETENTION_DAYS);
        }
        restore(actor, version);
    }

    static void restore(Actor actor, Version version) {
        actor.note("restores version", version.number());
        actor.intendedFiles = version.files();
        Restore plan = Restore.plan(actor.world.open(actor.table), version.number());
        actor.hesitate();
        plan.apply();
    }

    static void cloneTable(Actor actor) {
        World world = actor.world;
        Snapshot source = world.dice.oneIn(3)
                ? world.open(actor.table).snapshotAt(Reads.someVersion(actor).number())
                : Reads.anySnapshot(actor);
        TableModel target = world.newTable();
        actor.note("clones version " + source.getVersion() + " to", target);
        actor.intendedFiles =
                actor.table.versions.get((int) source.getVersion()).files();
        Clone plan = Clone.plan(source, world.open(target));
        actor.hesitate();
        plan.apply();
        if (actor.table != world.tables.get(0)) {
            world.trace.count("clone of a clone");
        }
    }

    static void repair(Actor actor) {
        Repair plan = Repair.plan(actor.world.open(actor.table));
        actor.hesitate();
        plan.apply();
    }

    static void checkpoint(Actor actor) {
        Reads.anySnapshot(actor).checkpoint();
    }

    static void compactLog(Actor actor) {
        DeltaLog log = actor.world.open(actor.table);
        int last = actor.table.newest().number();
        if (last >= 2) {
            log.writeCompaction(Math.max(1, last - actor.world.dice.between(1, 3)), last);
        }
    }

    static void cleanUp(Actor actor) {
        LogCleanup plan = actor.world.open(actor.table).planCleanup();
        actor.hesitate();
        plan.apply();
    }
}

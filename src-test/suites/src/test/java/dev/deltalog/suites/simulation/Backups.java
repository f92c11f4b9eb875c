package dev.deltalog.suites.simulation;

import dev.deltalog.runtime.Snapshot;
import dev.deltalog.runtime.maintenance.Clone;
import dev.deltalog.suites.simulation.TableModel.LiveFile;
import java.util.List;
import java.util.Set;

/** Deep clones, which mostly go where the table's last one went, whether that finished or not. */
final class Backups {
    private Backups() {}

    static void cloneDeep(Actor actor) {
        World world = actor.world;
        TableModel table = actor.table;
        Snapshot source = world.dice.oneIn(4)
                ? world.open(table).snapshotAt(Reads.someVersion(actor).number())
                : Reads.anySnapshot(actor);
        if (table.backup == null || table.backup.dropped || world.dice.oneIn(6)) {
            table.backup = world.newTable();
        }
        TableModel target = table.backup;
        actor.note("copies version " + source.getVersion() + " to", target);
        Clone plan = Clone.planDeep(source, world.open(target));
        actor.hesitate();
        long version = plan.apply().getVersion();
        Set<LiveFile> copies = target.versions.get((int) version).files();
        Set<LiveFile> originals = table.versions.get((int) source.getVersion()).files();
        if (!describe(copies).equals(describe(originals))
                || !target.versions.get((int) version).needed().stream()
                        .allMatch(path -> path.startsWith(target.root + "/"))) {
            actor.violate("a deep clone has other files than its version", new Oracle.Difference(originals, copies));
        }
        if (version > 0) {
            world.trace.count("deep clone of a difference");
        }
    }

    /** No two data files have one name. */
    private static List<String> describe(Set<LiveFile> files) {
        return files.stream()
                .map(file -> file.path().substring(file.path().lastIndexOf("/p=")) + " " + file.vectorOffset())
                .sorted()
                .toList();
    }
}

package dev.deltalog.suites.simulation;

import dev.deltalog.runtime.DeltaLog;
import dev.deltalog.runtime.DeltaLogOptions;
import dev.deltalog.runtime.Snapshot;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** All that the actors of one seed share. */
final class World {
    final Dice dice;
    final Scheduler scheduler;
    final Trace trace;
    final MemoryStore store = new MemoryStore();
    final Oracle oracle;
    final Damage damage;
    final List<TableModel> tables = new ArrayList<>();
    final int callsPerSwitch;
    final boolean vacuumCommits;

    /** What long-lived programs keep between jobs. An actor takes it out while it works, so no two share it. */
    final Map<TableModel, Snapshot> heldSnapshots = new HashMap<>();

    final Map<TableModel, Reads.Replica> replicas = new HashMap<>();

    private final DeltaLogOptions options;
    private int numbers;

    World(long seed) {
        this.dice = new Dice(seed);
        this.scheduler = new Scheduler(dice);
        this.trace = new Trace(scheduler);
        this.oracle = new Oracle(this);
        this.damage = new Damage(this);
        this.callsPerSwitch = dice.pick(List.of(3, 10, 30));
        this.vacuumCommits = dice.oneIn(2);
        this.options = DeltaLogOptions.defaults()
                .withClock(scheduler)
                .withThreads(1)
                .withAtomicStore(SimulatedFileSystem.ATOMIC);
    }

    int nextNumber() {
        return ++numbers;
    }

    TableModel newTable() {
        TableModel table = new TableModel("/t" + tables.size());
        tables.add(table);
        return table;
    }

    List<TableModel> existingTables() {
        return tables.stream().filter(TableModel::exists).toList();
    }

    TableModel tableOf(String path) {
        return tables.stream()
                .filter(table -> path.startsWith(table.root + "/"))
                .findFirst()
                .orElseThrow();
    }

    DeltaLog open(TableModel table) {
        return DeltaLog.forTable(SimulatedFileSystem.CONFIGURATION, SimulatedFileSystem.PREFIX + table.root, options);
    }
}

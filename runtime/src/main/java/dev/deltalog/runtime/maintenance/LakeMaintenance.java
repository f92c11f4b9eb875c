package dev.deltalog.runtime.maintenance;

import dev.deltalog.runtime.Plan;
import dev.deltalog.runtime.internal.jobs.maintenance.LakeMaintenanceImpl;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;

/**
 * A plan to mark the unmarked shallow clones among some tables, and then to give each table its {@link Maintenance}. A table that
 * fails does not stop the others: its result holds the failure.
 *
 * <p>The source of a clone that cannot be read or marked is not vacuumed. Sources are found from what is left of a damaged log. If
 * too little is left to tell whether a table is a clone, no table is vacuumed.
 */
public abstract class LakeMaintenance implements Plan<List<MaintenanceResult>> {
    /** Only the library implements this class. */
    protected LakeMaintenance() {}

    /**
     * Reads every table to find the clones. To save memory, each table's own plan is made only when its turn comes.
     *
     * @param jobs how many tables to work on at once
     */
    public static LakeMaintenance plan(Tables tables, int jobs) {
        return new LakeMaintenanceImpl(tables, jobs, Optional.empty());
    }

    /**
     * Also optimizes where that is due, as {@link Maintenance#plan(DeltaLog, Function)} does. Only one table is optimized at a time,
     * so that the engine's memory limit holds.
     */
    public static LakeMaintenance plan(
            Tables tables, int jobs, Function<RewritePlanner, Plan<RewriteResult>> optimize) {
        return new LakeMaintenanceImpl(tables, jobs, Optional.of(optimize));
    }

    /** Verifies each table, and says what applying would do to it. It changes nothing. */
    public abstract List<MaintenanceResult> preview();
}

package dev.deltalog.runtime.maintenance;

import dev.deltalog.runtime.CorruptLogException;
import dev.deltalog.runtime.DeltaLog;
import dev.deltalog.runtime.Plan;
import dev.deltalog.runtime.UnsupportedTableException;
import dev.deltalog.runtime.internal.jobs.maintenance.MaintenanceImpl;
import java.util.Optional;
import java.util.function.Function;

/**
 * A plan to do for a verified table what is due: a checkpoint if a whole interval of commits has none, a clean-up of the log, and
 * a vacuum with the table's own retention. Only a vacuum that deletes files commits.
 *
 * <p>A commit that breaks a rule is a warning and stops nothing, since only a clean-up ends that finding. What the table's catalog
 * does not allow is left out. To look after many tables, and their unmarked clones, use {@link LakeMaintenance}.
 */
public abstract class Maintenance implements Plan<MaintenanceResult> {
    /** Only the library implements this class. */
    protected Maintenance() {}

    /**
     * Verifies the log, and plans the work. It also fails as {@link Vacuum#plan} does.
     *
     * @throws CorruptLogException if verification finds damage
     */
    public static Maintenance plan(DeltaLog log) {
        return MaintenanceImpl.plan(log, Optional.empty());
    }

    /**
     * Also optimizes first, if {@link Health} advises on small files or deleted rows. If the table is refused with an {@link
     * UnsupportedTableException}, or another writer conflicts, that is a warning, and the other work is done.
     *
     * @param optimize plans the rewrite of what the planner takes, such as {@code Optimize::plan}
     */
    public static Maintenance plan(DeltaLog log, Function<RewritePlanner, Plan<RewriteResult>> optimize) {
        return MaintenanceImpl.plan(log, Optional.of(optimize));
    }

    /** What applying the plan would do. */
    public abstract MaintenanceResult preview();
}

package dev.deltalog.runtime.internal.upkeep;

import dev.deltalog.runtime.MaintenanceKind;
import dev.deltalog.runtime.internal.log.TableContext;
import dev.deltalog.runtime.internal.report.JobRun;
import dev.deltalog.runtime.internal.snapshot.TableState;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Function;

/** What every plan shares: it needs the catalog's permission, it is applied once, and the listener hears of its progress. */
public final class PlannedJob {
    private final TableContext table;
    private final String operation;
    private final Runnable checkPermission;
    private final AtomicBoolean isSpent = new AtomicBoolean();

    /** For a job that needs no permission, or asks for it at each version that it reads. */
    public PlannedJob(TableContext table, String operation) {
        this(table, operation, () -> {});
    }

    /** Fails, now and when it is applied, unless the catalog of {@code guarded} allows this kind of work. */
    public PlannedJob(TableContext table, String operation, TableState guarded, MaintenanceKind kind) {
        this(table, operation, () -> WriteAccess.require(guarded, kind));
    }

    private PlannedJob(TableContext table, String operation, Runnable checkPermission) {
        this.table = table;
        this.operation = operation;
        this.checkPermission = checkPermission;
        checkPermission.run();
    }

    /** Fails if the plan was applied before. */
    public static void spend(AtomicBoolean isSpent) {
        if (isSpent.getAndSet(true)) {
            throw new IllegalStateException("apply() was already called. Make a new plan");
        }
    }

    public <R> R applyOnce(Function<JobRun, R> work) {
        spend(isSpent);
        return JobRun.applying(table.reporter(), operation, run -> {
            checkPermission.run();
            return work.apply(run);
        });
    }
}

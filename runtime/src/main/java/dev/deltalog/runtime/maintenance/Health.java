package dev.deltalog.runtime.maintenance;

import dev.deltalog.runtime.LogVerification;
import dev.deltalog.runtime.Snapshot;
import dev.deltalog.runtime.UnsupportedTableException;
import dev.deltalog.runtime.internal.jobs.maintenance.HealthCheck;

/**
 * Finds what slows the readers of a table. For damage, see {@link LogVerification}.
 *
 * <p>It advises when the commits since the checkpoint exceed twice {@code delta.checkpointInterval}, when merging small files
 * would save at least 50, and when any file has many deleted rows or no row count.
 */
public final class Health {
    private Health() {}

    /**
     * Reads every live file's action, and opens no data file.
     *
     * @throws UnsupportedTableException if the table needs a reader feature that is unknown, or a catalog
     */
    public static HealthReport of(Snapshot snapshot) {
        return HealthCheck.of(snapshot);
    }
}

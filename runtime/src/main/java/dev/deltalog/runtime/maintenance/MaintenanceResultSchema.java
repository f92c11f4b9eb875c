package dev.deltalog.runtime.maintenance;

import dev.deltalog.model.SchemaStyle;
import dev.deltalog.runtime.Result;
import java.util.List;
import java.util.Optional;
import org.immutables.value.Value;

/** What {@link Maintenance} did to one table, or would do. After a failure, it holds the steps that were finished. */
@Value.Immutable
@SchemaStyle
public abstract sealed class MaintenanceResultSchema extends Result permits MaintenanceResult {

    /** The table's root. */
    public abstract String getLocation();

    /** The files that an optimize rewrote, if one was asked for and due. */
    public abstract Optional<FileSummary> getRewrittenFiles();

    /** The version that was checkpointed, if that was due. */
    public abstract Optional<Long> getCheckpointVersion();

    /** The expired log files that were deleted, if there were any. */
    public abstract Optional<FileSummary> getLogFiles();

    /** The files that the vacuum deleted, if there were any. */
    public abstract Optional<FileSummary> getVacuumedFiles();

    /** The tables in which this one was marked as a shallow clone. */
    public abstract List<String> getMarkedSources();

    /** What to know, in sentences. */
    public abstract List<String> getWarnings();

    /** Why the work stopped, if it did. Only {@link LakeMaintenance} reports a failure so. */
    public abstract Optional<TableFailure> getFailure();
}

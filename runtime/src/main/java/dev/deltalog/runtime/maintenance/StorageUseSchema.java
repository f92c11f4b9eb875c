package dev.deltalog.runtime.maintenance;

import dev.deltalog.model.SchemaStyle;
import dev.deltalog.runtime.DeltaLog;
import dev.deltalog.runtime.Result;
import dev.deltalog.runtime.internal.jobs.maintenance.StorageCount;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import org.immutables.value.Value;

/** What the files below a table's root are for. Each counts once, with the size that the store reports. The files that a shallow
 * clone shares count in its source. */
@Value.Immutable
@SchemaStyle
public abstract sealed class StorageUseSchema extends Result permits StorageUse {

    /** Measures a table with its own retention. It changes nothing, and lists the table's directory twice. */
    public static StorageUse of(DeltaLog log) {
        return StorageCount.of(log, Optional.empty());
    }

    /** Like {@link #of(DeltaLog)}, for any retention, however short. */
    public static StorageUse of(DeltaLog log, Duration retention) {
        return StorageCount.of(log, Optional.of(retention));
    }

    /** The table's root. */
    public abstract String getLocation();

    /** The newest version. */
    public abstract long getVersion();

    /** The data files and deletion vector files of the newest version. */
    public abstract FileSummary getLive();

    /** The files that only older versions within the retention, their change data, or marked clones need. */
    public abstract FileSummary getHistory();

    /** The files that a vacuum with this retention would delete. */
    public abstract FileSummary getVacuumable();

    /** The files in {@code _delta_log}. */
    public abstract FileSummary getLog();

    /** The rest, which a vacuum leaves: hidden files, nested tables, and recent files that the log does not name. */
    public abstract FileSummary getOther();

    /** The oldest version from which on every version can be rebuilt and has all its files. Empty if the newest lacks one. */
    public abstract Optional<Long> getOldestCompleteVersion();

    /** What limits these figures, in sentences. */
    public abstract List<String> getWarnings();
}

package dev.deltalog.runtime.maintenance;

import dev.deltalog.runtime.DeltaLog;
import dev.deltalog.runtime.DeltaLogOptions;
import dev.deltalog.runtime.StorageException;
import dev.deltalog.runtime.TableNotFoundException;
import dev.deltalog.runtime.internal.jobs.maintenance.FoundTables;
import dev.deltalog.runtime.unity.UnityCatalog;
import java.util.List;
import java.util.Map;
import org.apache.hadoop.conf.Configuration;

/** The tables of a lake. Finding them reads no log, so a table here may be damaged, or have an empty log. */
public abstract class Tables {
    /** Only the library implements this class. */
    protected Tables() {}

    /**
     * Finds the directories with a {@code _delta_log} at or below a root, in parallel. It follows no link, and enters no directory
     * whose name starts with a dot. Inside a table, it enters no partition directory and none whose name starts with {@code _}.
     *
     * @throws TableNotFoundException if the root does not exist
     * @throws StorageException if the root cannot be listed
     */
    public static Tables below(Configuration configuration, String root) {
        return below(configuration, root, DeltaLogOptions.defaults());
    }

    /** Like {@link #below(Configuration, String)}, and opens the logs with these options. */
    public static Tables below(Configuration configuration, String root, DeltaLogOptions options) {
        return FoundTables.below(configuration, root, options);
    }

    /** Looks up the Delta tables of a schema, which is named {@code catalog.schema}. */
    public static Tables in(UnityCatalog catalog, String schema) {
        return FoundTables.in(catalog, schema);
    }

    /** The logs, in the order of their keys. A key is the table's name in its catalog, or else its location. */
    public abstract Map<String, DeltaLog> getLogs();

    /** The directories that could not be listed, and the names that could not be looked up. */
    public abstract List<TableFailure> getFailures();
}

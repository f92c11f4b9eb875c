package dev.deltalog.runtime.unity;

import dev.deltalog.runtime.DeltaLog;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;

/**
 * A table in Unity Catalog, from {@link UnityCatalog#table}. It is thread-safe, and can be kept: its storage credentials are
 * renewed before they expire.
 */
public abstract class UnityTable {
    /** Only the library implements this class. */
    protected UnityTable() {}

    /** The name, as {@code catalog.schema.table}. */
    public abstract String getName();

    /** The catalog's id of the table. It need not be the id in the table's metadata. */
    public abstract String getId();

    /** The table's root directory. Asking for it does not touch the store. */
    public abstract Path getLocation();

    /** Whether the catalog ratifies the table's commits. Those of an external table go to the file system. */
    public abstract boolean isManaged();

    /** The table's log, to read and to commit. It asks for credentials to write only when it first writes. */
    public abstract DeltaLog log();

    /**
     * A new copy of the Hadoop settings, with credentials to read the table's files. This library renews them wherever it is
     * given that object, as in {@link dev.deltalog.runtime.ScanSplit#files}. Hadoop does not, so ask again for each job. Open
     * files with {@code FileSystem.newInstance}, because Hadoop's cache would hand you a client with other credentials.
     */
    public abstract Configuration configurationToRead();

    /** Like {@link #configurationToRead}, with credentials that also write data files. */
    public abstract Configuration configurationToWrite();

    /**
     * Copies the columns, properties and protocol of an external table's newest version to its entry in the catalog. Call it
     * after a commit that changes them. For a managed table it does nothing, as each commit updates the entry.
     */
    public abstract void updateEntry();
}

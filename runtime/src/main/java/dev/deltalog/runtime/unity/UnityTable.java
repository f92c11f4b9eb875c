package dev.deltalog.runtime.unity;

import dev.deltalog.runtime.DeltaLog;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;

/**
 * A table in Unity Catalog, from {@link UnityCatalog#table}. It is thread-safe, and can be kept: its storage credentials are
 * renewed before they expire.
 *
 * <p>Renewal happens on use, five minutes before expiry, or halfway there if that is later. While the catalog is down, the old
 * credentials serve until they expire. If the name is dropped or passes to another table, a managed table's log throws
 * {@code TableNotFoundException}.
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
     *
     * <p>For S3, the copy sets keys under {@code fs.s3a.bucket.BUCKET}. For Azure it sets a fixed SAS token, and by default
     * {@code fs.azure.account.hns.enabled=true}. For GCS it sets an access token with its provider, and by default
     * {@code fs.gs.create.items.conflict.check.enable=false}. A copy that is sent to a worker is not renewed.
     */
    public abstract Configuration configurationToRead();

    /** Like {@link #configurationToRead}, with credentials that also write data files. */
    public abstract Configuration configurationToWrite();

    /**
     * Copies the columns, properties and protocol of an external table's newest version to its entry in the catalog. Call it
     * after a commit that changes them. For a managed table it does nothing, as each commit updates the entry.
     *
     * <p>Properties that the log once had are removed, and the catalog's own stay.
     */
    public abstract void updateEntry();
}

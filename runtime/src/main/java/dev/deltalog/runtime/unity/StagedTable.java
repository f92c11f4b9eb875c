package dev.deltalog.runtime.unity;

import dev.deltalog.model.Metadata;
import dev.deltalog.model.types.StructType;
import dev.deltalog.runtime.InvalidCommitException;
import dev.deltalog.runtime.Transaction;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;

/**
 * The place of a managed table that does not exist yet, from {@link UnityCatalog#stageTable}. Write any first data files
 * below its location, and add them to the transaction of {@link #create}.
 *
 * <p>Features that the server only suggests, such as column mapping, are left to you. The server never removes an abandoned
 * location.
 */
public abstract class StagedTable {
    /** Only the library implements this class. */
    protected StagedTable() {}

    /** The id that the table will have in the catalog. */
    public abstract String getId();

    /** The root directory that the catalog chose. */
    public abstract Path getLocation();

    /** See {@link UnityTable#configurationToWrite}. */
    public abstract Configuration configurationToWrite();

    /**
     * Starts the transaction that creates the table, with the features and properties that the catalog requires. Its commit
     * also gives the table its name, and fails if that is taken. After a
     * {@link dev.deltalog.runtime.CommitOutcomeUnknownException}, look the name up and compare {@link #getId}.
     *
     * @throws InvalidCommitException if the metadata gives a required property another value
     */
    public abstract Transaction create(Metadata metadata);

    /** Like {@link #create(Metadata)}, from just a schema. Set any properties on the transaction. */
    public abstract Transaction create(StructType schema, String... partitionColumns);
}

package dev.deltalog.runtime.unity;

import dev.deltalog.model.Metadata;
import dev.deltalog.model.types.StructType;
import dev.deltalog.runtime.InvalidCommitException;
import dev.deltalog.runtime.Transaction;
import dev.deltalog.runtime.internal.protocol.Feature;
import dev.deltalog.runtime.internal.unity.ManagedCommits;
import dev.deltalog.runtime.internal.unity.TableApi;
import dev.deltalog.runtime.internal.unity.TableName;
import dev.deltalog.runtime.internal.unity.messages.StagingTableResponse;
import java.util.Optional;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;

/**
 * The place of a managed table that does not exist yet, from {@link UnityCatalog#stageTable}. Write any first data files
 * below its location, and add them to the transaction of {@link #create}.
 */
public final class StagedTable {
    private final StagingTableResponse staged;
    private final TableName name;
    private final ManagedCommits commits;
    private final TableAccess access;

    StagedTable(TableApi api, StagingTableResponse staged, TableAccess.Settings settings) {
        this.staged = staged;
        this.name = api.name();
        this.commits = ManagedCommits.ofNewTable(api, staged);
        this.access = new TableAccess(settings, api.endpoint(), staged.getLocation(), commits::credentials);
    }

    /** The id that the table will have in the catalog. */
    public String getId() {
        return staged.getTableId();
    }

    /** The root directory that the catalog chose. */
    public Path getLocation() {
        return access.location();
    }

    /** See {@link UnityTable#configurationToWrite}. */
    public Configuration configurationToWrite() {
        return access.configuration(true);
    }

    /**
     * Starts the transaction that creates the table, with the features and properties that the catalog requires. Its commit
     * also gives the table its name, and fails if that is taken. After a
     * {@link dev.deltalog.runtime.CommitOutcomeUnknownException}, look the name up and compare {@link #getId}.
     *
     * @throws InvalidCommitException if the metadata gives a required property another value
     */
    public Transaction create(Metadata metadata) {
        return asRequired(access.open(Optional.of(commits), true).createTable(metadata));
    }

    /** Like {@link #create(Metadata)}, from just a schema. Set any properties on the transaction. */
    public Transaction create(StructType schema, String... partitionColumns) {
        return asRequired(access.open(Optional.of(commits), true).createTable(schema, partitionColumns));
    }

    private Transaction asRequired(Transaction transaction) {
        staged.getRequiredProperties().forEach((key, required) -> {
            String given = transaction.getMetadata().getConfiguration().get(key);
            if (required != null) {
                if (given != null && !given.equalsIgnoreCase(required)) {
                    throw new InvalidCommitException("Cannot create " + name + ": the catalog requires " + key + "="
                            + required + ", but it is " + given);
                }
                transaction.setProperty(key, required);
            }
        });
        // Every reader feature is a writer feature too.
        staged.getRequiredProtocol().getWriterFeatures().forEach(transaction::addFeature);
        return transaction.addFeature(Feature.CATALOG_MANAGED.wireName());
    }

    @Override
    public String toString() {
        return "StagedTable{" + name + " at " + getLocation() + "}";
    }
}

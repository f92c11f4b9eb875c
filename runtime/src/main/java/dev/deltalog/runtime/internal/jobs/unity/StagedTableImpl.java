package dev.deltalog.runtime.internal.jobs.unity;

import dev.deltalog.model.Metadata;
import dev.deltalog.model.types.StructType;
import dev.deltalog.runtime.InvalidCommitException;
import dev.deltalog.runtime.Transaction;
import dev.deltalog.runtime.internal.jobs.unity.messages.StagingTableResponse;
import dev.deltalog.runtime.internal.protocol.Feature;
import dev.deltalog.runtime.unity.StagedTable;
import java.util.Optional;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;

/** Implements {@link StagedTable} on the Delta API of the catalog. */
public final class StagedTableImpl extends StagedTable {
    private final StagingTableResponse staged;

    private final TableName name;

    private final ManagedCommits commits;

    private final TableAccess access;

    public StagedTableImpl(TableApi api, StagingTableResponse staged, TableAccess.Settings settings) {
        this.staged = staged;
        this.name = api.name();
        this.commits = ManagedCommits.ofNewTable(api, staged);
        this.access = new TableAccess(settings, api.endpoint(), staged.getLocation(), commits::credentials);
    }

    @Override
    public String getId() {
        return staged.getTableId();
    }

    @Override
    public Path getLocation() {
        return access.location();
    }

    @Override
    public Configuration configurationToWrite() {
        return access.configuration(true);
    }

    @Override
    public Transaction create(Metadata metadata) {
        return asRequired(access.open(Optional.of(commits), true).createTable(metadata));
    }

    @Override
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

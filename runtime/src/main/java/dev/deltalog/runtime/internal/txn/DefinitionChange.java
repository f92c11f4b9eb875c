package dev.deltalog.runtime.internal.txn;

import dev.deltalog.model.Protocol;
import dev.deltalog.runtime.InvalidCommitException;
import dev.deltalog.runtime.internal.protocol.ClusteringDomain;
import dev.deltalog.runtime.internal.protocol.Feature;
import dev.deltalog.runtime.internal.protocol.ProtocolSupport;
import dev.deltalog.runtime.internal.protocol.TableDefinition;
import dev.deltalog.runtime.internal.protocol.TableProperty;
import dev.deltalog.runtime.internal.stats.TableLayout;
import dev.deltalog.runtime.internal.txn.completion.FinalSchema;
import dev.deltalog.runtime.internal.upkeep.WriteAccess;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Settles the protocol, the metadata and the clustering columns of a commit, and puts their actions among the others. */
final class DefinitionChange {
    private final PendingTransaction transaction;
    private final CommitActions actions;
    private final Optional<TableDefinition> before;
    private final Protocol protocol;

    private DefinitionChange(PendingTransaction transaction, CommitActions actions) {
        this.transaction = transaction;
        this.actions = actions;
        this.before = transaction.snapshot().definition();
        this.protocol = transaction.protocol();
    }

    /** Gives the table as the commit would leave it. */
    static TableDefinition settle(PendingTransaction transaction, CommitActions actions) {
        // Only a commit that just adds is judged by a checksum's word. One that removes reads the log anyway.
        if (transaction.protocolChange().isAsked()
                || !actions.removes.isEmpty()
                || !transaction.replaced().isEmpty()) {
            transaction.snapshot().confirmFromLog();
        }
        transaction.snapshot().confirmChecksum();
        if (!transaction.snapshot().isNew()) {
            WriteAccess.checkWritable(transaction.snapshot().state());
        }
        return new DefinitionChange(transaction, actions).settle();
    }

    private TableDefinition settle() {
        if (transaction.protocolChange().isExact()
                || before.filter(table -> table.protocol().equals(protocol)).isEmpty()) {
            ProtocolSupport.checkWritable(protocol);
            actions.protocol = protocol;
        }
        if (gains(Feature.CATALOG_MANAGED)) {
            WriteAccess.catalogOf(transaction.snapshot().table());
            if (!TableProperty.ENABLE_IN_COMMIT_TIMESTAMPS.isSet(transaction.metadata())) {
                transaction.accept(TableProperty.ENABLE_IN_COMMIT_TIMESTAMPS.set(transaction.metadata(), true));
            }
        }
        if (transaction.origin().isEmpty() && wakesDormantProperty()) {
            transaction.accept(transaction.metadata());
        }
        TableDefinition after = new TableDefinition(protocol, transaction.metadata());
        if (transaction.actions().metadata != null && !transaction.isDropStep()) {
            actions.metadata = FinalSchema.of(transaction.originDefinition().or(() -> before), after);
            after = new TableDefinition(protocol, actions.metadata);
        }
        settleClustering(after);
        return after;
    }

    private boolean gains(Feature feature) {
        return feature.isSupported(protocol)
                && before.filter(table -> table.supports(feature)).isEmpty();
    }

    /** A feature with hooks may keep facts in the metadata, which must be there from the moment that they are active. */
    private boolean wakesDormantProperty() {
        return before.isPresent()
                && Stream.of(Feature.values())
                        .anyMatch(feature -> feature.hooks().isPresent()
                                && gains(feature)
                                && feature.isUsedBy(transaction.metadata()));
    }

    private void settleClustering(TableDefinition table) {
        List<List<String>> columns = transaction.clusteringColumns();
        if (columns != null && table.supports(Feature.CLUSTERING)) {
            actions.domains.add(ClusteringDomain.of(columns.stream()
                    .map(path -> table.find(path)
                            .orElseThrow(() -> new InvalidCommitException("Cannot cluster the table. "
                                    + TableLayout.of(protocol, table.metadata()).describeUnknown(path)))
                            .physicalPath())
                    .toList()));
        }
    }
}

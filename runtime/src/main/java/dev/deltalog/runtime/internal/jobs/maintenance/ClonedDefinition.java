package dev.deltalog.runtime.internal.jobs.maintenance;

import dev.deltalog.model.Metadata;
import dev.deltalog.model.Protocol;
import dev.deltalog.model.Secrets;
import dev.deltalog.runtime.InvalidCommitException;
import dev.deltalog.runtime.Transaction;
import dev.deltalog.runtime.internal.log.TableContext;
import dev.deltalog.runtime.internal.protocol.Feature;
import dev.deltalog.runtime.internal.protocol.ProtocolSupport;
import dev.deltalog.runtime.internal.protocol.Protocols;
import dev.deltalog.runtime.internal.protocol.TableDefinition;
import dev.deltalog.runtime.internal.protocol.TableProperty;
import dev.deltalog.runtime.internal.protocol.rules.ColumnMappingRules;
import dev.deltalog.runtime.internal.snapshot.TableState;
import dev.deltalog.runtime.internal.table.TransactionImpl;
import dev.deltalog.runtime.internal.txn.PendingTransaction;
import dev.deltalog.runtime.maintenance.Clone;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/** What the commits of a shallow and of a deep clone share: the protocol, the metadata and the entry in the history. */
final class ClonedDefinition {
    private ClonedDefinition() {}

    /** @param before the target, if it exists */
    static void give(
            Transaction transaction,
            TableState source,
            Optional<TableState> before,
            Map<String, String> properties,
            Optional<String> description) {
        PendingTransaction pending = TransactionImpl.pendingOf(transaction);
        TableContext target = pending.snapshot().table();
        if (Stream.of(source.table(), target)
                .map(table -> table.root().toString())
                .anyMatch(root -> !Secrets.hidePasswords(root).equals(root))) {
            throw refusal(
                    source,
                    target,
                    "a clone records both locations, and one holds a password. Give it in Hadoop's settings");
        }
        Metadata own = before.map(TableState::metadata)
                .orElseGet(() -> Metadata.builder().schemaString("").build());
        Metadata metadata = LogProperties.copy(own, source.metadata())
                .withId(own.getId())
                .withName(own.getName())
                .withDescription(description);
        // The clone numbers its rows afresh, so it must not read the ids that the source wrote into its files.
        metadata = TableProperty.MATERIALIZED_ROW_ID_COLUMN.unset(
                TableProperty.MATERIALIZED_ROW_COMMIT_VERSION_COLUMN.unset(metadata));
        if (before.filter(table -> ProtocolSupport.isCatalogManaged(table.protocol()))
                .isPresent()) {
            metadata = TableProperty.ENABLE_IN_COMMIT_TIMESTAMPS.copy(own, metadata);
        }
        Protocol protocol = withoutCatalog(source.protocol());
        pending.takeOver(
                source,
                before.map(table -> Protocols.merge(table.protocol(), protocol)).orElse(protocol),
                metadata);
        if (!properties.isEmpty()) {
            properties.forEach(transaction::setProperty);
            transaction.upgradeProtocol();
        }
        checkMappingMode(source, pending.protocol(), pending.metadata(), target);
    }

    /** Fails unless the definition has the source's column mapping mode. */
    static void checkMappingMode(TableState source, Protocol protocol, Metadata metadata, TableContext target) {
        String mode = ColumnMappingRules.mode(new TableDefinition(source.protocol(), source.metadata()));
        String other = ColumnMappingRules.mode(new TableDefinition(protocol, metadata));
        if (!other.equals(mode)) {
            throw refusal(
                    source,
                    target,
                    TableProperty.COLUMN_MAPPING_MODE + " is " + mode + " in the source, and " + other
                            + " in the target");
        }
    }

    static void describe(Transaction transaction, TableState source, Clone plan) {
        transaction
                .parameter("source", "delta.`" + source.table().root() + "`")
                .parameter("sourceVersion", Long.toString(source.version()))
                .metric("sourceTableSize", plan.getFiles().getSizeInBytes())
                .metric("sourceNumOfFiles", plan.getFiles().getCount())
                .metric("numCopiedFiles", plan.getCopiedFiles().getCount())
                .metric("copiedFilesSize", plan.getCopiedFiles().getSizeInBytes())
                .metric("numRemovedFiles", plan.getRemovedFiles().getCount())
                .metric("removedFilesSize", plan.getRemovedFiles().getSizeInBytes());
    }

    static InvalidCommitException refusal(TableState source, TableContext target, String reason) {
        return new InvalidCommitException(
                "Cannot clone " + source.table().root() + " to " + target.root() + ": " + reason);
    }

    private static Protocol withoutCatalog(Protocol protocol) {
        UnaryOperator<List<String>> others = names -> names.stream()
                .filter(name -> !Feature.named(name).equals(Optional.of(Feature.CATALOG_MANAGED)))
                .toList();
        return protocol.withReaderFeatures(protocol.getReaderFeatures().map(others))
                .withWriterFeatures(protocol.getWriterFeatures().map(others));
    }
}

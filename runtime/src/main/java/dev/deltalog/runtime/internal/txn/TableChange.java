package dev.deltalog.runtime.internal.txn;

import dev.deltalog.model.AddFile;
import dev.deltalog.model.DeltaLogException;
import dev.deltalog.model.Metadata;
import dev.deltalog.model.Protocol;
import dev.deltalog.runtime.InvalidCommitException;
import dev.deltalog.runtime.internal.paths.FileKey;
import dev.deltalog.runtime.internal.protocol.Feature;
import dev.deltalog.runtime.internal.protocol.ProtocolSupport;
import dev.deltalog.runtime.internal.protocol.Protocols;
import dev.deltalog.runtime.internal.protocol.TableProperty;
import dev.deltalog.runtime.internal.txn.rules.MetadataRules;
import dev.deltalog.runtime.internal.txn.rules.RowRules;
import dev.deltalog.runtime.internal.txn.rules.SchemaChange;
import dev.deltalog.runtime.internal.upkeep.WriteAccess;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A commit's change of protocol and metadata, and what that asks of the files already in the table. */
final class TableChange {
    private final PendingTransaction draft;
    private final ReadSnapshot base;
    private final CommitActions actions;
    private final Protocol protocol;
    private Metadata metadata;
    private Optional<String> breakage = Optional.empty();
    private boolean dependsOnEveryFile;

    private TableChange(PendingTransaction draft, CommitActions actions) {
        this.draft = draft;
        this.base = draft.base;
        this.actions = actions;
        this.protocol = draft.protocol();
        this.metadata = draft.metadata();
    }

    /** Checks the change, and puts its actions among the others. */
    static TableChange settle(PendingTransaction draft, CommitActions actions) {
        if (draft.protocolChange.isAsked()) {
            draft.base.confirmFromLog();
        }
        if (!draft.base.isNew()) {
            WriteAccess.checkWritable(draft.base.state());
        }
        TableChange change = new TableChange(draft, actions);
        change.settleProtocol();
        change.settleCatalog();
        change.settleMetadata();
        return change;
    }

    Protocol protocol() {
        return protocol;
    }

    Metadata metadata() {
        return metadata;
    }

    /** Whether the change was judged against the table's files, so that any other writer's file must fail it. */
    boolean dependsOnEveryFile() {
        return dependsOnEveryFile;
    }

    private void settleProtocol() {
        if (!base.isNew() && protocol.equals(base.state().protocol()) && !draft.protocolChange.isExact()) {
            return;
        }
        ProtocolSupport.checkWritable(protocol);
        refuseOnFailure(() -> ProtocolSupport.checkWellFormed(protocol), "");
        if (!base.isNew() && !Protocols.includes(protocol, base.state().protocol())) {
            throw new InvalidCommitException("A commit cannot lower a protocol version or drop a feature, but "
                    + protocol + " would replace " + base.state().protocol());
        }
        if (gains(Feature.CLUSTERING)) {
            throw new InvalidCommitException("Add the feature clustering with an engine that can choose its columns");
        }
        actions.protocol = protocol;
    }

    private boolean gains(Feature feature) {
        return feature.isSupported(protocol)
                && (base.isNew() || !feature.isSupported(base.state().protocol()));
    }

    private void settleCatalog() {
        if (!ProtocolSupport.isCatalogManaged(protocol)) {
            return;
        }
        WriteAccess.catalogOf(base.table());
        if (!TableProperty.ENABLE_IN_COMMIT_TIMESTAMPS.isSet(metadata) && gains(Feature.CATALOG_MANAGED)) {
            metadata = TableProperty.ENABLE_IN_COMMIT_TIMESTAMPS.set(metadata, true);
            actions.metadata = metadata;
        }
        if (!Feature.IN_COMMIT_TIMESTAMP.isActive(protocol, metadata)) {
            throw new InvalidCommitException(
                    "A catalog-managed table needs " + TableProperty.ENABLE_IN_COMMIT_TIMESTAMPS + "=true");
        }
    }

    private void settleMetadata() {
        if (actions.metadata == null && actions.protocol == null) {
            return;
        }
        if (actions.metadata == null && wakesDormantProperty()) {
            draft.accept(metadata);
            metadata = draft.metadata();
            actions.metadata = metadata;
        }
        if (actions.metadata == null) {
            return;
        }
        Metadata committed = base.isNew() ? null : base.state().metadata();
        MetadataRules.check(metadata, committed);
        refuseOnFailure(
                () -> ProtocolSupport.checkCovers(protocol, metadata, Optional.ofNullable(committed)),
                ", with addFeature or upgradeProtocol()");
        MetadataRules.checkAgainst(protocol, metadata, base.isNew());
        if (!base.isNew()) {
            SchemaChange change =
                    SchemaChange.between(base.state().protocol(), base.state().metadata(), protocol, metadata);
            breakage = change.breakage();
            metadata = breakage.isEmpty() ? change.metadata() : metadata;
            actions.metadata = metadata;
            RowRules.checkReferences(base.state().metadata(), metadata);
        }
    }

    /** These features keep facts in the metadata, which must be there from the moment that they are active. */
    private boolean wakesDormantProperty() {
        return Stream.of(Feature.COLUMN_MAPPING, Feature.IN_COMMIT_TIMESTAMP, Feature.ROW_TRACKING)
                .anyMatch(this::activates);
    }

    private boolean activates(Feature feature) {
        return !base.isNew()
                && feature.isActive(protocol, metadata)
                && !feature.isActive(base.state().protocol(), base.state().metadata());
    }

    void prepareExistingFiles() {
        if (activates(Feature.ROW_TRACKING)) {
            readEveryFile();
            RowIds.backfill(draft, actions);
        }
    }

    /** A change that old files cannot follow is fine once none of them is left. */
    void checkSurvivingFiles() {
        if (base.isNew() || (actions.metadata == null && actions.protocol == null)) {
            return;
        }
        breakage.ifPresent(why -> firstSurvivor().ifPresent(file -> {
            throw new InvalidCommitException("Cannot change the schema while the table holds '" + file.getPath() + "': "
                    + why + ". Replace every file in the same commit");
        }));
        Set<String> unmet =
                RowRules.newDuties(base.state().protocol(), base.state().metadata(), protocol, metadata);
        if (!unmet.isEmpty() && firstSurvivor().isPresent()) {
            draft.dutiesMet.forEach(
                    name -> Feature.named(name).map(Feature::wireName).ifPresent(unmet::remove));
            if (!unmet.isEmpty()) {
                throw new InvalidCommitException("The new metadata puts duties of " + unmet + " on the rows already in"
                        + " the table, which this library never sees. Check them, then declare that with rowDutiesMet");
            }
        }
    }

    private Optional<AddFile> firstSurvivor() {
        readEveryFile();
        Set<FileKey> removed = actions.removes.stream().map(base::fileKey).collect(Collectors.toSet());
        Set<String> added =
                actions.adds.stream().map(add -> base.pathKey(add.getPath())).collect(Collectors.toSet());
        try (Stream<AddFile> files = base.files(null, false)) {
            return files.filter(file ->
                            !removed.contains(base.fileKey(file)) || added.contains(base.pathKey(file.getPath())))
                    .findFirst();
        }
    }

    private void readEveryFile() {
        dependsOnEveryFile = true;
        draft.reads.scanned(null);
    }

    private static void refuseOnFailure(Runnable check, String advice) {
        try {
            check.run();
        } catch (DeltaLogException e) {
            throw new InvalidCommitException(e.getMessage() + advice, e);
        }
    }
}

package dev.deltalog.runtime.internal.jobs.maintenance;

import dev.deltalog.model.AddFile;
import dev.deltalog.model.DomainMetadata;
import dev.deltalog.model.Metadata;
import dev.deltalog.model.Protocol;
import dev.deltalog.model.RemoveFile;
import dev.deltalog.runtime.Snapshot;
import dev.deltalog.runtime.Transaction;
import dev.deltalog.runtime.internal.dv.Descriptors;
import dev.deltalog.runtime.internal.log.TableContext;
import dev.deltalog.runtime.internal.paths.LogPaths;
import dev.deltalog.runtime.internal.protocol.ClusteringDomain;
import dev.deltalog.runtime.internal.protocol.FeatureDrop.Trace;
import dev.deltalog.runtime.internal.protocol.Protocols;
import dev.deltalog.runtime.internal.protocol.TableProperty;
import dev.deltalog.runtime.internal.protocol.hooks.RowTrackingHooks;
import dev.deltalog.runtime.internal.table.ScanImpl;
import dev.deltalog.runtime.internal.table.SnapshotImpl;
import dev.deltalog.runtime.internal.table.TransactionImpl;
import dev.deltalog.runtime.internal.txn.Purpose;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;

/** The commits of a feature's drop, each made for the snapshot that it builds on. One that has nothing to do is empty. */
final class DropCommits {
    private final DropConditions conditions;

    DropCommits(DropConditions conditions) {
        this.conditions = conditions;
    }

    Optional<Transaction> turnOff(Snapshot snapshot) {
        Metadata off = conditions.drop.turnedOff(snapshot.getMetadata());
        if (off.equals(snapshot.getMetadata())) {
            return Optional.empty();
        }
        return Optional.of(redefining(snapshot, snapshot.getProtocol(), off));
    }

    Optional<Transaction> removeRowIds(Snapshot snapshot) {
        Transaction transaction = step(snapshot);
        // Had another writer removed a file meanwhile, adding it again would bring its rows back.
        TransactionImpl.pendingOf(transaction).reads().scanned(null);
        try (Stream<AddFile> files = ScanImpl.filesForJob(snapshot)) {
            files.filter(TraceSearch::hasRowIds)
                    .forEach(file -> transaction.add(file.withDataChange(false)
                            .withBaseRowId(Optional.empty())
                            .withDefaultRowCommitVersion(Optional.empty())));
        }
        return Optional.of(transaction)
                .filter(unused -> !TransactionImpl.pendingOf(transaction).adds().isEmpty());
    }

    Optional<Transaction> removeDomains(Snapshot snapshot) {
        Set<String> domains = snapshot.getDomainMetadata().keySet();
        Transaction transaction = step(snapshot);
        domains.forEach(transaction::removeDomainMetadata);
        return Optional.of(transaction).filter(unused -> !domains.isEmpty());
    }

    /** The vacuum of a client that knows no vectors would delete their files, which older versions still need. */
    Optional<Transaction> protectVectorFiles(Snapshot snapshot) {
        Set<String> paths = unprotectedVectorFiles(snapshot);
        long now = SnapshotImpl.stateOf(snapshot).table().clock().millis();
        Transaction transaction = step(snapshot);
        paths.forEach(path -> transaction.remove(RemoveFile.builder()
                .path(path)
                .deletionTimestamp(now)
                .dataChange(false)
                .build()));
        return Optional.of(transaction).filter(unused -> !paths.isEmpty());
    }

    Transaction lowerProtocol(Snapshot snapshot) {
        Protocol protocol = Protocols.without(snapshot.getProtocol(), conditions.feature);
        Metadata metadata = conditions.drop.dropped(snapshot.getMetadata());
        if (conditions.feature.needsBarrier()) {
            metadata = TableProperty.CHECKPOINT_PROTECTION_VERSION.set(metadata, snapshot.getVersion() + 1);
        }
        Transaction transaction = redefining(snapshot, protocol, metadata)
                .parameter("featureName", conditions.feature.wireName())
                .parameter("truncateHistory", Boolean.toString(conditions.leaves(Trace.PROTECTED_HISTORY)));
        if (conditions.feature.needsBarrier()) {
            TransactionImpl.pendingOf(transaction).setPurpose(new Purpose.DropStep(true));
        }
        if (conditions.leaves(Trace.ROW_IDS)) {
            domain(snapshot, RowTrackingHooks.DOMAIN).ifPresent(mark -> transaction.apply(mark.withRemoved(true)));
        }
        return transaction;
    }

    /** Clustering columns are logged by their physical names, so they follow when those go. */
    private Transaction redefining(Snapshot snapshot, Protocol protocol, Metadata metadata) {
        Transaction transaction = step(snapshot);
        TransactionImpl.pendingOf(transaction).redefine(protocol, metadata);
        if (conditions.leaves(Trace.PHYSICAL_NAMES)) {
            domain(snapshot, ClusteringDomain.NAME)
                    .map(ClusteringDomain::columns)
                    .ifPresent(physical -> {
                        List<List<String>> logical = physical.stream()
                                .map(path ->
                                        snapshot.getSchema().logicalPath(path).orElse(path))
                                .toList();
                        if (!logical.equals(physical)) {
                            transaction.apply(ClusteringDomain.of(logical));
                        }
                    });
        }
        return transaction;
    }

    private static Set<String> unprotectedVectorFiles(Snapshot snapshot) {
        TableContext table = SnapshotImpl.stateOf(snapshot).table();
        Set<String> paths = new TreeSet<>();
        try (Stream<RemoveFile> tombstones = snapshot.tombstones()) {
            tombstones
                    .flatMap(tombstone -> tombstone.getDeletionVector().stream())
                    .flatMap(vector -> Descriptors.location(table.root(), vector).stream())
                    .map(location -> LogPaths.encode(table.root(), table.qualify(location)))
                    .filter(path -> !LogPaths.isAbsolute(path))
                    .forEach(paths::add);
        }
        try (Stream<RemoveFile> tombstones = snapshot.tombstones()) {
            tombstones.map(RemoveFile::getPath).forEach(paths::remove);
        }
        return paths;
    }

    private static Optional<DomainMetadata> domain(Snapshot snapshot, String name) {
        return Optional.ofNullable(snapshot.getDomainMetadata().get(name));
    }

    private static Transaction step(Snapshot snapshot) {
        Transaction transaction = snapshot.newTransaction();
        TransactionImpl.pendingOf(transaction).setPurpose(new Purpose.DropStep(false));
        return transaction;
    }
}

package dev.deltalog.runtime.internal.txn;

import dev.deltalog.model.Action;
import dev.deltalog.model.AddCDCFile;
import dev.deltalog.model.AddFile;
import dev.deltalog.model.CommitInfo;
import dev.deltalog.model.DeletionVectorDescriptor;
import dev.deltalog.model.DomainMetadata;
import dev.deltalog.model.FileAction;
import dev.deltalog.model.Metadata;
import dev.deltalog.model.RemoveFile;
import dev.deltalog.model.StringMap;
import dev.deltalog.runtime.internal.dv.Descriptors;
import dev.deltalog.runtime.internal.io.concurrent.Lazy;
import dev.deltalog.runtime.internal.protocol.ClusteringDomain;
import dev.deltalog.runtime.internal.protocol.Feature;
import dev.deltalog.runtime.internal.protocol.FileActionList;
import dev.deltalog.runtime.internal.protocol.TableDefinition;
import dev.deltalog.runtime.internal.protocol.hooks.FeatureHooks;
import dev.deltalog.runtime.internal.protocol.rules.InspectedFile;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** A transaction's actions as rules and hooks see them, over its snapshot or over concurrent commits that came after it. */
final class CommitUnderReview implements FeatureHooks.DraftCommit {
    private final PendingTransaction transaction;
    private final ReadSnapshot snapshot;
    private final CommitActions actions;
    private final Optional<TableDefinition> before;
    private final TableDefinition after;
    private final Lazy<List<List<String>>> clusteringBefore;
    private final Lazy<List<List<String>>> clusteringAfter;
    private final Lazy<FileInspector> inspector;
    private final Optional<TableDefinition> origin;

    // These three are for the rules on completed actions. Nothing asks for them earlier.
    private final Lazy<NamedFiles> added;
    private final Lazy<NamedFiles> removed;
    private final Lazy<List<FileAction>> partitions = new Lazy<>(this::findPartitions);

    private boolean dependsOnEveryFile;

    /** @param newerClustering the clustering domain, if a concurrent commit has changed it */
    CommitUnderReview(
            PendingTransaction transaction,
            CommitActions actions,
            Optional<TableDefinition> before,
            TableDefinition after,
            Optional<DomainMetadata> newerClustering) {
        this.transaction = transaction;
        this.snapshot = transaction.snapshot();
        this.actions = actions;
        this.before = before;
        this.after = after;
        this.clusteringBefore = new Lazy<>(() -> before.filter(table -> table.supports(Feature.CLUSTERING))
                .flatMap(unused -> newerClustering.or(() -> snapshot.domain(ClusteringDomain.NAME)))
                .map(ClusteringDomain::columns)
                .orElse(List.of()));
        this.clusteringAfter = new Lazy<>(() -> actions.domain(ClusteringDomain.NAME)
                .map(ClusteringDomain::columns)
                .orElseGet(clusteringBefore));
        this.inspector = new Lazy<>(() -> new FileInspector(after));
        this.origin = transaction.originDefinition();
        this.added = new Lazy<>(() -> new NamedFiles(snapshot, actions.adds));
        this.removed = new Lazy<>(() -> new NamedFiles(snapshot, actions.removes));
    }

    /** Whether the commit was judged against the table's files, so that any concurrent add or remove must fail it. */
    boolean dependsOnEveryFile() {
        return dependsOnEveryFile;
    }

    private void dependOnEveryFile() {
        dependsOnEveryFile = true;
        transaction.reads().scanned(null);
    }

    @Override
    public Optional<TableDefinition> before() {
        return before;
    }

    @Override
    public TableDefinition after() {
        return after;
    }

    @Override
    public Optional<TableDefinition> origin() {
        return origin;
    }

    @Override
    public boolean inheritsFiles() {
        return transaction.inheritsFiles();
    }

    @Override
    public boolean changesDefinition() {
        return actions.protocol != null || actions.metadata != null;
    }

    @Override
    public boolean isDropStep() {
        return transaction.isDropStep();
    }

    @Override
    public Stream<Action> givenActions() {
        return transaction.actions().stream();
    }

    @Override
    public Stream<Action> givenTableActions() {
        return transaction.actions().withoutFiles();
    }

    @Override
    public Stream<String> unknownNames() {
        if (origin.isPresent()) {
            return Stream.empty();
        }
        return Stream.of(
                        transaction.unknownSchemaKeys().stream(),
                        givenTableActions()
                                .filter(action -> !(action instanceof CommitInfo))
                                .flatMap(action -> UnknownNames.beyond(action, replacedBy(action)).stream()),
                        transaction.withUnknownFields().stream()
                                .flatMap(file -> UnknownNames.beyond(file, liveAt(file)).stream()))
                .flatMap(names -> names);
    }

    private List<? extends Action> replacedBy(Action action) {
        if (action instanceof DomainMetadata domain) {
            return domain.getUnknownFields().isEmpty()
                    ? List.of()
                    : snapshot.domain(domain.getDomain()).stream().toList();
        }
        return before.map(table -> action instanceof Metadata ? table.metadata() : table.protocol()).stream()
                .toList();
    }

    @Override
    public FileActionList<AddFile> adds() {
        return actions.adds;
    }

    @Override
    public FileActionList<RemoveFile> removes() {
        return actions.removes;
    }

    @Override
    public FileActionList<AddCDCFile> changeFiles() {
        return actions.changeFiles;
    }

    @Override
    public Stream<FileAction> repeatedPaths() {
        return Stream.of(added.get(), removed.get(), new NamedFiles(snapshot, actions.changeFiles))
                .flatMap(NamedFiles::repeats);
    }

    @Override
    public boolean removesPath(AddFile add) {
        return removed.get().hasPath(add);
    }

    @Override
    public boolean removesFile(AddFile add) {
        return removed.get().hasFile(add);
    }

    @Override
    public List<FileAction> oneFilePerPartition() {
        return partitions.get();
    }

    private List<FileAction> findPartitions() {
        Set<StringMap> seen = new HashSet<>();
        Stream<AddFile> adds = adds().stream()
                .filter(add -> changesDefinition()
                        || liveAt(add).stream()
                                .noneMatch(live -> live.getPartitionValues().equals(add.getPartitionValues())));
        return Stream.<FileAction>concat(adds, changeFiles().stream())
                .filter(file -> seen.add(file.getPartitionValues()))
                .toList();
    }

    @Override
    public Optional<List<AddFile>> lookedUp(FileAction file) {
        return Optional.ofNullable(transaction.reads().known().behind(file));
    }

    /** A file that is removed and added again, as with a new deletion vector, still holds its old rows. */
    @Override
    public Optional<AddFile> findSurvivor(Predicate<AddFile> test) {
        dependOnEveryFile();
        try (Stream<AddFile> files =
                transaction.origin().map(ReadSnapshot::of).orElse(snapshot).files(null, false)) {
            return files.filter(file -> origin.isPresent()
                            || !removesFile(file)
                            || added.get().hasPath(file))
                    .filter(test)
                    .findFirst();
        }
    }

    @Override
    public Optional<AddFile> findLiveFile(Predicate<InspectedFile> test) {
        try (Stream<AddFile> files = snapshot.files(null, true)) {
            return files.filter(file -> test.test(inspector.get().inspect(file, false)))
                    .findFirst();
        }
    }

    @Override
    public InspectedFile inspect(AddFile file) {
        return inheritsFiles()
                ? FileInspector.inherited(file)
                : inspector.get().inspect(file, liveAt(file).isEmpty());
    }

    @Override
    public List<List<String>> clusteringColumnsBefore() {
        return clusteringBefore.get();
    }

    @Override
    public List<List<String>> clusteringColumns() {
        return clusteringAfter.get();
    }

    @Override
    public boolean setsClusteringColumns() {
        return transaction.clusteringColumns() != null;
    }

    @Override
    public boolean declaresMet(Feature feature) {
        return transaction.dutiesMet().contains(feature);
    }

    @Override
    public boolean isLive(AddFile add) {
        return transaction.reads().known().isLive(add);
    }

    @Override
    public String pathKey(FileAction file) {
        return snapshot.pathKey(file.getPath());
    }

    @Override
    public Stream<RemoveFile> tombstones() {
        return snapshot.tombstones();
    }

    @Override
    public void addAgain(Predicate<AddFile> which) {
        dependOnEveryFile();
        NamedFiles adds = new NamedFiles(snapshot, actions.adds);
        NamedFiles removes = new NamedFiles(snapshot, actions.removes);
        try (Stream<AddFile> files = snapshot.files(null, true)) {
            files.filter(file -> which.test(file) && !adds.hasPath(file) && !removes.hasPath(file))
                    .forEach(file -> {
                        transaction.reads().known().put(file.getPath(), List.of(file));
                        actions.adds.add(file);
                    });
        }
    }

    @Override
    public Optional<String> descriptorFault(DeletionVectorDescriptor vector) {
        return Descriptors.fault(snapshot.table().root(), vector);
    }
}

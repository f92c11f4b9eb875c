package dev.deltalog.runtime.internal.jobs.verify;

import dev.deltalog.model.Action;
import dev.deltalog.model.AddCDCFile;
import dev.deltalog.model.AddFile;
import dev.deltalog.model.CommitInfo;
import dev.deltalog.model.DeletionVectorDescriptor;
import dev.deltalog.model.FileAction;
import dev.deltalog.model.RemoveFile;
import dev.deltalog.model.SingleAction;
import dev.deltalog.model.StringMap;
import dev.deltalog.runtime.internal.io.SpillFile;
import dev.deltalog.runtime.internal.io.StoredFile;
import dev.deltalog.runtime.internal.log.TableContext;
import dev.deltalog.runtime.internal.paths.Fingerprint;
import dev.deltalog.runtime.internal.paths.FingerprintTable;
import dev.deltalog.runtime.internal.protocol.Feature;
import dev.deltalog.runtime.internal.protocol.FileActionList;
import dev.deltalog.runtime.internal.protocol.TableDefinition;
import dev.deltalog.runtime.internal.protocol.rules.InspectedFile;
import dev.deltalog.runtime.internal.protocol.rules.ProposedCommit;
import java.util.BitSet;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * A commit of the log as the {@link RowRules} see it. Its file actions are held back, on disk if they are many, so that the
 * rules can ask about the files before it. What only a transaction knows is not in the log, and none of those rules asks.
 */
final class ReplayedCommit implements ProposedCommit {
    /** These operations bring back the files of another version, with its definition and its deletion vectors. */
    private static final Set<String> WITH_ORIGIN = Set.of("RESTORE", "REVERT", "CLONE");

    private final TableContext table;
    private final PlainState state;
    private final Optional<TableDefinition> before;
    private final FileActionList<AddFile> adds;
    private final FileActionList<RemoveFile> removes;
    private final FileActionList<AddCDCFile> noChangeFiles;
    private final BitSet isRemove = new BitSet();
    private final FingerprintTable removedPaths = new FingerprintTable();
    private final FingerprintTable removedFiles = new FingerprintTable();

    private final Map<StringMap, FileAction> partitions = new LinkedHashMap<>();
    private Optional<TableDefinition> after;
    private int fileActions;
    private boolean addsVector;
    private boolean changesDefinition;
    private boolean hasOrigin;

    private ReplayedCommit(TableContext table, PlainState state, SpillFile spill) {
        this.table = table;
        this.state = state;
        this.before = state.definition();
        this.after = before;
        this.adds = new FileActionList<>(AddFile.class, spill);
        this.removes = new FileActionList<>(RemoveFile.class, spill);
        this.noChangeFiles = new FileActionList<>(AddCDCFile.class, spill);
    }

    /** Applies a commit to the state before it, and describes each rule that it breaks. */
    static List<String> apply(LogContents contents, StoredFile file, PlainState state) {
        try (SpillFile spill = SpillFile.forActions(contents.table().budget())) {
            ReplayedCommit commit = new ReplayedCommit(contents.table(), state, spill);
            contents.forEachLine(file, commit::take);
            commit.after = state.definition();
            List<String> breaches = commit.after.isPresent() ? RowRules.breaches(commit) : List.of();
            commit.applyFileActions();
            return breaches;
        }
    }

    private void take(SingleAction line) {
        line.getAdd().ifPresent(add -> {
            adds.add(add);
            partitions.computeIfAbsent(
                    add.getPartitionValues(), unused -> liveAt(add).isEmpty() ? add : null);
            addsVector |= add.getDeletionVector().isPresent();
            fileActions++;
        });
        line.getRemove().ifPresent(remove -> {
            removes.add(remove);
            removedPaths.add(pathOf(remove));
            removedFiles.add(fileOf(remove));
            isRemove.set(fileActions++);
        });
        changesDefinition |=
                line.getProtocol().isPresent() || line.getMetaData().isPresent();
        hasOrigin |= line.getCommitInfo()
                .flatMap(CommitInfo::getOperation)
                .filter(WITH_ORIGIN::contains)
                .isPresent();
        if (line.getAdd().isEmpty() && line.getRemove().isEmpty()) {
            state.apply(line);
        }
    }

    private void applyFileActions() {
        Iterator<AddFile> nextAdd = adds.iterator();
        Iterator<RemoveFile> nextRemove = removes.iterator();
        for (int i = 0; i < fileActions; i++) {
            state.apply(
                    isRemove.get(i) ? nextRemove.next().wrap() : nextAdd.next().wrap());
        }
    }

    @Override
    public Optional<TableDefinition> before() {
        return before;
    }

    @Override
    public TableDefinition after() {
        return after.orElseThrow();
    }

    @Override
    public Optional<TableDefinition> origin() {
        return after.filter(unused -> hasOrigin);
    }

    @Override
    public boolean changesDefinition() {
        return changesDefinition;
    }

    @Override
    public FileActionList<AddFile> adds() {
        return adds;
    }

    @Override
    public FileActionList<RemoveFile> removes() {
        return removes;
    }

    /** Change data files hold no rows of the table. */
    @Override
    public FileActionList<AddCDCFile> changeFiles() {
        return noChangeFiles;
    }

    /** Only the adds of one path with different deletion vectors. Any other repeat has no effect. */
    @Override
    public Stream<FileAction> repeatedPaths() {
        if (!addsVector) {
            return Stream.empty();
        }
        FingerprintTable files = new FingerprintTable();
        FingerprintTable paths = new FingerprintTable();
        return adds.stream()
                .filter(add -> files.add(fileOf(add)) && !paths.add(pathOf(add)))
                .map(FileAction.class::cast);
    }

    @Override
    public boolean removesPath(AddFile add) {
        return !removes.isEmpty() && removedPaths.contains(pathOf(add));
    }

    @Override
    public boolean removesFile(AddFile add) {
        return !removes.isEmpty() && removedFiles.contains(fileOf(add));
    }

    @Override
    public List<FileAction> oneFilePerPartition() {
        return List.copyOf(partitions.values());
    }

    @Override
    public Optional<List<AddFile>> lookedUp(FileAction file) {
        List<PlainState.LiveFile> live = state.files().at(file.getPath());
        return Optional.of(
                live.isEmpty()
                        ? List.of()
                        : live.stream().map(PlainState.LiveFile::asAdd).toList());
    }

    @Override
    public Optional<AddFile> findSurvivor(Predicate<AddFile> test) {
        return Stream.concat(
                        state.files().stream()
                                .map(PlainState.LiveFile::asAdd)
                                .filter(file -> !removesFile(file))
                                .filter(test)
                                .findFirst()
                                .stream(),
                        adds.stream()
                                .filter(add -> !hasOrigin && !liveAt(add).isEmpty())
                                .filter(test))
                .findFirst();
    }

    @Override
    public InspectedFile inspect(AddFile file) {
        return state.inspector().inspect(file, !hasOrigin && liveAt(file).isEmpty());
    }

    @Override
    public Optional<String> descriptorFault(DeletionVectorDescriptor vector) {
        throw new UnsupportedOperationException();
    }

    private Fingerprint pathOf(FileAction action) {
        return Fingerprint.of(table.fileKeys().ofPath(action.getPath()));
    }

    private Fingerprint fileOf(FileAction action) {
        return Fingerprint.of(table.fileKeys().of(action));
    }

    @Override
    public boolean isDropStep() {
        throw new UnsupportedOperationException();
    }

    @Override
    public Stream<Action> givenActions() {
        throw new UnsupportedOperationException();
    }

    @Override
    public Stream<String> unknownNames() {
        throw new UnsupportedOperationException();
    }

    @Override
    public Stream<Action> givenTableActions() {
        throw new UnsupportedOperationException();
    }

    @Override
    public Optional<AddFile> findLiveFile(Predicate<InspectedFile> test) {
        throw new UnsupportedOperationException();
    }

    @Override
    public List<List<String>> clusteringColumnsBefore() {
        throw new UnsupportedOperationException();
    }

    @Override
    public List<List<String>> clusteringColumns() {
        throw new UnsupportedOperationException();
    }

    @Override
    public boolean setsClusteringColumns() {
        throw new UnsupportedOperationException();
    }

    @Override
    public boolean declaresMet(Feature feature) {
        throw new UnsupportedOperationException();
    }
}

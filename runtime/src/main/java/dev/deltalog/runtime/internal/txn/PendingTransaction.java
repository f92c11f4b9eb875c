package dev.deltalog.runtime.internal.txn;

import dev.deltalog.model.Action;
import dev.deltalog.model.AddFile;
import dev.deltalog.model.CommitInfo;
import dev.deltalog.model.DomainMetadata;
import dev.deltalog.model.FileAction;
import dev.deltalog.model.Metadata;
import dev.deltalog.model.Protocol;
import dev.deltalog.model.Replayed;
import dev.deltalog.model.SetTransaction;
import dev.deltalog.model.types.StructType;
import dev.deltalog.runtime.InvalidCommitException;
import dev.deltalog.runtime.IsolationLevel;
import dev.deltalog.runtime.TableProperties;
import dev.deltalog.runtime.expressions.Expression;
import dev.deltalog.runtime.internal.protocol.ActionKinds;
import dev.deltalog.runtime.internal.protocol.ClusteringDomain;
import dev.deltalog.runtime.internal.protocol.ColumnPaths;
import dev.deltalog.runtime.internal.protocol.Feature;
import dev.deltalog.runtime.internal.protocol.FileActionList;
import dev.deltalog.runtime.internal.protocol.Protocols;
import dev.deltalog.runtime.internal.protocol.SchemaEdits;
import dev.deltalog.runtime.internal.protocol.TableDefinition;
import dev.deltalog.runtime.internal.snapshot.TableState;
import dev.deltalog.runtime.internal.txn.completion.MetadataCompletion;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** A transaction as its caller has described it so far. */
public final class PendingTransaction {
    /** One busy writer among five loses about four races in five; this many losses in a row do not happen. */
    private static final int DEFAULT_MAX_ATTEMPTS = 200;

    private final ReadSnapshot snapshot;
    private final CommitActions actions;
    private final ReadSet reads;
    private final RowDeletions deletions;
    private final Rewrites rewrites = new Rewrites(this);
    private final ProtocolChange protocolChange = new ProtocolChange();
    private final List<Expression> replaced = new ArrayList<>();
    /** The given file actions that have unknown fields. Only those of the live file may pass. */
    private final List<FileAction> withUnknownFields = new ArrayList<>();
    /** Noted as the metadata is given, since completing it may write the schema anew. */
    private final List<String> unknownSchemaKeys = new ArrayList<>();

    /** The paths of the snapshot's columns that were dropped or renamed. */
    private final List<List<String>> vacated = new ArrayList<>();

    private final Set<Feature> dutiesMet = EnumSet.noneOf(Feature.class);

    /** The logical paths of the new clustering columns, or null to leave those as they are. */
    private @Nullable List<List<String>> clusteringColumns;

    private @Nullable IsolationLevel isolationLevel;

    private Purpose purpose = new Purpose.Write();
    private int maxAttempts = DEFAULT_MAX_ATTEMPTS;
    private boolean isVouchedFor;
    private boolean mayCheckpoint = true;

    private boolean alreadyApplied;
    private @Nullable PreparedCommit prepared;
    private @Nullable Predicate<String> acceptedInDirectory;

    public PendingTransaction(ReadSnapshot snapshot) {
        this.snapshot = snapshot;
        this.actions = new CommitActions(snapshot.table().budget());
        this.reads = new ReadSet(snapshot);
        this.deletions = new RowDeletions(snapshot);
    }

    public ReadSnapshot snapshot() {
        return snapshot;
    }

    CommitActions actions() {
        return actions;
    }

    public RowDeletions deletions() {
        return deletions;
    }

    public Rewrites rewrites() {
        return rewrites;
    }

    List<Expression> replaced() {
        return replaced;
    }

    List<FileAction> withUnknownFields() {
        return withUnknownFields;
    }

    List<String> unknownSchemaKeys() {
        return unknownSchemaKeys;
    }

    Set<Feature> dutiesMet() {
        return dutiesMet;
    }

    @Nullable
    List<List<String>> clusteringColumns() {
        return clusteringColumns;
    }

    @Nullable
    IsolationLevel isolationLevel() {
        return isolationLevel;
    }

    public Purpose purpose() {
        return purpose;
    }

    public void setPurpose(Purpose newPurpose) {
        purpose = newPurpose;
    }

    public boolean isDropStep() {
        return purpose instanceof Purpose.DropStep;
    }

    public int maxAttempts() {
        return maxAttempts;
    }

    /** Whether the caller promises that no add is live, and that every remove is. */
    public boolean isVouchedFor() {
        return isVouchedFor;
    }

    public boolean mayCheckpoint() {
        return mayCheckpoint;
    }

    public ReadSet reads() {
        return reads;
    }

    public ProtocolChange protocolChange() {
        return protocolChange;
    }

    /** The table's metadata as this transaction would leave it. */
    public Metadata metadata() {
        return actions.metadata != null ? actions.metadata : snapshot.state().metadata();
    }

    /** The table's protocol as this transaction would leave it. */
    public Protocol protocol() {
        return protocolChange.resolve(
                snapshot.isNew() ? null : snapshot.state().protocol(), metadata(), !actions.domains.isEmpty());
    }

    public void accept(Action action) {
        if (action instanceof Metadata metadata) {
            setMetadata(metadata);
        } else if (action instanceof Protocol protocol) {
            protocolChange.set(Protocols.respelled(
                    protocol,
                    snapshot.isNew()
                            ? Set.of()
                            : Protocols.featureNames(snapshot.state().protocol())));
        } else if (action instanceof CommitInfo info) {
            actions.info = CommitInfos.merge(actions.info, info);
        } else if (ActionKinds.isReplayedAs(Replayed.Role.CHECKPOINT_PART, action)) {
            throw new InvalidCommitException(action.getClass().getSimpleName() + " belongs in a checkpoint only");
        } else {
            if (!inheritsFiles()
                    && action instanceof FileAction file
                    && !UnknownNames.in(action).isEmpty()) {
                withUnknownFields.add(file);
            }
            actions.accept(action);
        }
    }

    /** Drops or renames the column at the path, and notes that its name is free. */
    public void vacate(String column, BiFunction<StructType, List<String>, StructType> edit) {
        List<String> path = SchemaEdits.path(column);
        setMetadata(metadata()
                .withSchemaString(edit.apply(metadata().schema(), path).toJson()));
        if (!snapshot.isNew() && SchemaEdits.has(snapshot.state().metadata().schema(), path)) {
            vacated.add(path);
        }
    }

    /** The commit would look as if the old column had stayed, so no rule could object. */
    private void refuseReusedNames(Metadata metadata) {
        for (List<String> path : vacated) {
            if (TableProperties.of(metadata).getColumnMappingMode() == TableProperties.ColumnMappingMode.NONE
                    && SchemaEdits.has(metadata.schema(), path)) {
                throw new InvalidCommitException(
                        "another column would take the name and the values of '" + String.join(".", path)
                                + "'. That change needs column mapping (delta.columnMapping.mode=name)");
            }
        }
    }

    private void setMetadata(Metadata proposed) {
        snapshot.confirmFromLog();
        Metadata committed = snapshot.isNew() ? null : snapshot.state().metadata();
        Metadata previous = actions.metadata != null ? actions.metadata : committed;
        Metadata completed = MetadataCompletion.complete(proposed, previous, committed, snapshot.now());
        refuseReusedNames(completed);
        if (origin().isEmpty()
                && (committed == null || !committed.getSchemaString().equals(proposed.getSchemaString()))) {
            UnknownNames.inSchema(proposed).forEach(unknownSchemaKeys::add);
        }
        protocolChange.readRequests(completed, committed);
        actions.metadata = Protocols.withoutProtocolProperties(completed);
    }

    /**
     * Makes this a commit after which the table holds exactly the files of {@code version}, which may be another table's. The
     * caller gives the adds and removes that lead there, complete and with their row ids. Rules about old files then compare the
     * metadata with that version's, under which the files were valid. Any concurrent change of files is a conflict.
     */
    public void takeOver(TableState version, Protocol protocol, Metadata metadata) {
        snapshot.confirmFromLog();
        purpose = new Purpose.TakeOver(version);
        isVouchedFor = true;
        reads.scanned(null);
        protocolChange.set(protocol);
        actions.metadata = MetadataCompletion.inherit(
                metadata, snapshot.isNew() ? null : snapshot.state().metadata(), snapshot.now());
        clusterAs(version, new TableDefinition(protocol, metadata));
    }

    /**
     * Brings back the definition of an earlier version, over files that were written since. The rules judge it as any other
     * change, and any concurrent change of files is a conflict.
     */
    public void redefineAs(TableState version, Protocol protocol, Metadata metadata) {
        reads.scanned(null);
        redefine(protocol, metadata);
        clusterAs(version, new TableDefinition(protocol, metadata));
    }

    /** Notes a file that the caller knows to be live, so that nothing is looked up for its path. */
    public void noteLive(AddFile live) {
        reads.known().put(live.getPath(), List.of(live));
    }

    /** Whether the file actions come from snapshots, as those of a restore, a clone and a revert do. They are complete. */
    public boolean inheritsFiles() {
        return origin().isPresent() || isUndo();
    }

    public boolean isUndo() {
        return purpose instanceof Purpose.Undo;
    }

    private void clusterAs(TableState version, TableDefinition table) {
        if (table.supports(Feature.CLUSTERING)) {
            clusteringColumns = ClusteringDomain.logicalColumns(version.domains(), table);
        }
    }

    /** Sets the definition in a step of a drop. It was judged for the snapshot alone, so any concurrent commit conflicts. */
    public void redefine(Protocol protocol, Metadata metadata) {
        if (!protocol.equals(snapshot.state().protocol())) {
            protocolChange.set(protocol);
        }
        actions.metadata = MetadataCompletion.inherit(metadata, metadata, snapshot.now());
    }

    /** The version that {@link #takeOver} was given. */
    public Optional<TableState> origin() {
        return purpose instanceof Purpose.TakeOver takeOver ? Optional.of(takeOver.origin()) : Optional.empty();
    }

    Optional<TableDefinition> originDefinition() {
        return origin().map(state -> new TableDefinition(state.protocol(), state.metadata()));
    }

    /** The earlier version of this same table that the commit brings back. */
    public Optional<TableState> restored() {
        return origin().filter(
                        state -> state.table().root().equals(snapshot.table().root()));
    }

    public FileActionList<AddFile> adds() {
        return actions.adds;
    }

    /** Completes and checks the commit, once. A plan does so early, to refuse what applying it would, and then changes nothing. */
    public PreparedCommit prepare(String operation) {
        if (prepared == null) {
            prepared = CommitPreparer.prepare(this, operation);
        }
        // Each time, since files may arrive between a plan and its commit.
        if (snapshot.isNew()) {
            NewTableDirectory.check(prepared);
        }
        return prepared;
    }

    /** Frees the temporary file of a large transaction, which can then no longer be committed. */
    public void release() {
        actions.spill.close();
    }

    public void describe(UnaryOperator<CommitInfo> change) {
        actions.info = change.apply(actions.info);
    }

    public void replaceWhere(Expression predicate) {
        replaced.add(predicate);
    }

    public Optional<Long> readAppVersion(String appId) {
        reads.sawApp(appId);
        return snapshot.isNew()
                ? Optional.empty()
                : snapshot.state().transaction(appId).map(SetTransaction::getVersion);
    }

    public void idempotent(String appId, long version) {
        alreadyApplied |= readAppVersion(appId).filter(done -> done >= version).isPresent();
        actions.accept(SetTransaction.builder()
                .appId(appId)
                .version(version)
                .lastUpdated(snapshot.now())
                .build());
    }

    /** Adds a file that the caller knows to be live again, as to give it other statistics. */
    public void restate(AddFile live) {
        noteLive(live);
        accept(live.withDataChange(false));
    }

    /** For a job that finds nothing to change. Committing then writes nothing. */
    public void markAlreadyApplied() {
        alreadyApplied = true;
    }

    /** Names the only files that a new table's directory may hold, by their paths from the root. Otherwise those are the commit's. */
    public void acceptInDirectory(Predicate<String> paths) {
        acceptedInDirectory = paths;
    }

    @Nullable
    Predicate<String> acceptedInDirectory() {
        return acceptedInDirectory;
    }

    public boolean isAlreadyApplied() {
        return alreadyApplied;
    }

    /** The tombstone keeps the configuration that it removes, as the protocol asks. */
    public void removeDomain(String domain) {
        DomainMetadata live = snapshot.domain(domain)
                .orElseThrow(() -> new InvalidCommitException("The table has no domain '" + domain + "' to remove"));
        actions.accept(live.withRemoved(true));
    }

    public void clusterBy(List<String> columns) {
        clusteringColumns = columns.stream()
                .map(column -> ColumnPaths.parseList(column)
                        .filter(paths -> paths.size() == 1)
                        .map(paths -> paths.get(0))
                        .orElse(List.of(column)))
                .toList();
        if (!columns.isEmpty()) {
            protocolChange.addFeature(Feature.CLUSTERING.wireName());
        }
    }

    public void declareDutiesMet(List<String> features) {
        features.forEach(name -> Feature.named(name).ifPresent(dutiesMet::add));
    }

    public void setIsolationLevel(IsolationLevel level) {
        isolationLevel = level;
    }

    public void setMaxAttempts(int attempts) {
        maxAttempts = attempts;
    }

    public void vouchForFiles() {
        isVouchedFor = true;
    }

    public void skipUpkeep() {
        mayCheckpoint = false;
    }
}

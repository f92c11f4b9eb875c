package dev.deltalog.runtime.internal.table;

import dev.deltalog.model.Action;
import dev.deltalog.model.AddFile;
import dev.deltalog.model.DomainMetadata;
import dev.deltalog.model.Metadata;
import dev.deltalog.model.Protocol;
import dev.deltalog.model.RemoveFile;
import dev.deltalog.model.Replayed;
import dev.deltalog.model.Secrets;
import dev.deltalog.model.SetTransaction;
import dev.deltalog.model.VersionChecksum;
import dev.deltalog.model.internal.json.ActionKind;
import dev.deltalog.runtime.CheckpointResult;
import dev.deltalog.runtime.DeletionVectors;
import dev.deltalog.runtime.Scan;
import dev.deltalog.runtime.Snapshot;
import dev.deltalog.runtime.Transaction;
import dev.deltalog.runtime.files.FileNames;
import dev.deltalog.runtime.follow.TableRecreatedException;
import dev.deltalog.runtime.internal.dv.VectorStore;
import dev.deltalog.runtime.internal.io.StoredFile;
import dev.deltalog.runtime.internal.io.concurrent.Cursors;
import dev.deltalog.runtime.internal.log.CommitFile;
import dev.deltalog.runtime.internal.protocol.ActionKinds;
import dev.deltalog.runtime.internal.protocol.ClusteringDomain;
import dev.deltalog.runtime.internal.protocol.Feature;
import dev.deltalog.runtime.internal.protocol.TableDefinition;
import dev.deltalog.runtime.internal.snapshot.SnapshotReports;
import dev.deltalog.runtime.internal.snapshot.TableState;
import dev.deltalog.runtime.internal.snapshot.history.CommitTimes;
import dev.deltalog.runtime.internal.txn.PendingTransaction;
import dev.deltalog.runtime.internal.txn.ReadSnapshot;
import dev.deltalog.runtime.internal.upkeep.Checkpointer;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.hadoop.fs.Path;

/** A snapshot of one table state. */
public final class SnapshotImpl extends Snapshot {
    private final TableState state;

    public SnapshotImpl(TableState state) {
        this.state = state;
    }

    @Override
    public Path getTableRoot() {
        return state.table().root();
    }

    @Override
    public long getVersion() {
        return state.version();
    }

    @Override
    public Protocol getProtocol() {
        return state.protocol();
    }

    @Override
    public Metadata getMetadata() {
        return state.metadata();
    }

    @Override
    public Map<String, SetTransaction> getTransactions() {
        return state.transactions();
    }

    @Override
    public Map<String, DomainMetadata> getDomainMetadata() {
        return state.domains();
    }

    @Override
    public List<List<String>> getClusteringColumns() {
        TableDefinition table = new TableDefinition(getProtocol(), getMetadata());
        return table.supports(Feature.CLUSTERING) ? ClusteringDomain.logicalColumns(state.domains(), table) : List.of();
    }

    @Override
    public <A extends Action> List<A> getState(Class<A> kind) {
        return switch (ActionKinds.ofClass(kind).map(ActionKind::as).orElse(Replayed.Role.NOTHING)) {
            case STATE -> state.live(kind);
            case FILE ->
                (kind == AddFile.class ? files() : tombstones()).map(kind::cast).toList();
            case NOTHING, CHECKPOINT_PART ->
                throw new IllegalArgumentException(
                        kind.getSimpleName()
                                + " is not a kind of action that is table state. To read the actions of commits, use DeltaLog.changes");
        };
    }

    @Override
    public Optional<VersionChecksum> getChecksum() {
        return state.checksum().current();
    }

    @Override
    public Optional<Instant> timestamp() {
        StoredFile commit = state.segment().commit();
        CommitTimes times = new CommitTimes(state.table(), null, Optional.of(state));
        return commit == null ? Optional.empty() : Optional.of(Instant.ofEpochMilli(times.of(getVersion(), commit)));
    }

    @Override
    public Stream<RemoveFile> tombstones() {
        return Cursors.stream(state.tombstones());
    }

    @Override
    public Scan scan() {
        return new ScanImpl(state, null);
    }

    @Override
    public void checkSameTable(Snapshot later) {
        state.identity().check(stateOf(later), TableRecreatedException::new);
    }

    @Override
    public Snapshot update() {
        TableState updated = SnapshotReports.updating(state);
        return updated == state ? this : new SnapshotImpl(updated);
    }

    @Override
    public Path commitFile(long version) {
        if (version > getVersion()) {
            throw new IllegalArgumentException("Version " + version + " is newer than " + this);
        }
        StoredFile newest = version == getVersion() ? state.segment().commit() : null;
        return Optional.ofNullable(newest)
                .or(() -> state.segment().commitFiles().stream()
                        .filter(commitFile -> !commitFile.isCompaction() && commitFile.lastVersion() == version)
                        .map(CommitFile::file)
                        .findFirst())
                .map(StoredFile::path)
                .orElseGet(() -> FileNames.deltaFile(state.table().logPath(), version));
    }

    @Override
    public DeletionVectors deletionVectors() {
        return new DeletionVectorsImpl(new VectorStore(getTableRoot(), state.table()::storageOf));
    }

    @Override
    public Transaction newTransaction() {
        return new TransactionImpl(new PendingTransaction(ReadSnapshot.of(state)));
    }

    @Override
    public CheckpointResult checkpoint() {
        return Checkpointer.checkpoint(state).result();
    }

    @Override
    public boolean dryRunCheckpoint() {
        return Checkpointer.dryRun(state);
    }

    @Override
    public String toString() {
        return Secrets.hidePasswords("Snapshot{" + getTableRoot() + ", version " + getVersion() + "}");
    }

    /** Every snapshot is one of these. */
    public static TableState stateOf(Snapshot snapshot) {
        return ((SnapshotImpl) snapshot).state;
    }
}

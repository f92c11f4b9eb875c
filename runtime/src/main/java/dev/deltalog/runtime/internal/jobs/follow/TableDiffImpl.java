package dev.deltalog.runtime.internal.jobs.follow;

import dev.deltalog.model.AddFile;
import dev.deltalog.model.DeletionVectorDescriptor;
import dev.deltalog.model.DeltaLogException;
import dev.deltalog.model.FileAction;
import dev.deltalog.model.RemoveFile;
import dev.deltalog.runtime.Snapshot;
import dev.deltalog.runtime.follow.Alteration;
import dev.deltalog.runtime.follow.Alterations;
import dev.deltalog.runtime.follow.FileChange;
import dev.deltalog.runtime.follow.TableDiff;
import dev.deltalog.runtime.internal.io.concurrent.Lazy;
import dev.deltalog.runtime.internal.paths.FileKey;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** The net changes between two snapshots, with their totals. */
public final class TableDiffImpl extends TableDiff {
    private final Snapshot older;

    private final Snapshot newer;

    private final NetChanges net;

    private final Lazy<Tally> tally = new Lazy<>(this::count);
    private volatile boolean isClosed;

    private TableDiffImpl(Snapshot older, Snapshot newer, NetChanges net) {
        this.older = older;
        this.newer = newer;
        this.net = net;
    }

    public static TableDiff between(Snapshot older, Snapshot newer) {
        checkOrder(older, newer);
        Optional<TableDiffImpl> ofCommits =
                NetChanges.ofCommits(older, newer).map(net -> new TableDiffImpl(older, newer, net));
        if (ofCommits.isPresent() && ofCommits.get().agreesWithChecksums()) {
            return ofCommits.get();
        }
        ofCommits.ifPresent(TableDiff::close);
        return comparingFiles(older, newer);
    }

    public static TableDiff comparingFiles(Snapshot older, Snapshot newer) {
        checkOrder(older, newer);
        return new TableDiffImpl(older, newer, NetChanges.ofFiles(older, newer));
    }

    public static TableDiff fromEmpty(Snapshot older, Snapshot newer) {
        checkOrder(older, newer);
        return new TableDiffImpl(older, newer, NetChanges.ofAllFiles(newer));
    }

    private static void checkOrder(Snapshot older, Snapshot newer) {
        older.checkSameTable(newer);
        if (older.getVersion() > newer.getVersion()) {
            throw new DeltaLogException("a diff goes from the older version to the newer, but was given "
                    + older.getVersion() + " and then " + newer.getVersion());
        }
    }

    private boolean agreesWithChecksums() {
        return older.getChecksum()
                .flatMap(before -> newer.getChecksum()
                        .map(after -> after.getNumFiles() - before.getNumFiles()
                                        == getAddedFileCount() - getRemovedFileCount()
                                && after.getTableSizeBytes() - before.getTableSizeBytes() == tally().bytes))
                .orElse(true);
    }

    @Override
    public Stream<FileChange> changes() {
        checkOpen();
        return net.stream();
    }

    @Override
    public long getAddedFileCount() {
        return tally().added;
    }

    @Override
    public long getRemovedFileCount() {
        return tally().removed;
    }

    @Override
    public long getChangedFileCount() {
        return tally().changed;
    }

    @Override
    public Optional<Long> getSizeChange() {
        return Optional.of(tally().bytes);
    }

    @Override
    public Optional<Long> getRowChange() {
        return tally().rows;
    }

    @Override
    public List<Alteration> getAlterations() {
        return Stream.concat(
                        Alterations.between(older.getProtocol(), newer.getProtocol()).stream(),
                        Alterations.between(older.getMetadata(), newer.getMetadata()).stream())
                .toList();
    }

    @Override
    public void close() {
        isClosed = true;
        net.close();
    }

    private void checkOpen() {
        if (isClosed) {
            throw new IllegalStateException(this + " is closed");
        }
    }

    private Tally tally() {
        checkOpen();
        return tally.get();
    }

    private Tally count() {
        Tally counted = new Tally();
        net.stream().forEach(counted::count);
        return counted;
    }

    @Override
    public String toString() {
        return "TableDiff{" + newer.getTableRoot() + ", versions " + older.getVersion() + " to " + newer.getVersion()
                + "}";
    }

    private static final class Tally {
        private long added;
        private long removed;
        private long changed;
        private long bytes;
        private Optional<Long> rows = Optional.of(0L);

        void count(FileChange change) {
            AddFile add = change.getAdded().orElse(null);
            RemoveFile remove = change.getRemoved().orElse(null);
            bytes += (add == null ? 0 : add.getSize())
                    - (remove == null ? 0 : remove.getSize().orElseThrow());
            if (add != null && remove != null) {
                changed++;
                long more = add.numLogicalRecords()
                        .flatMap(now -> remove.numLogicalRecords().map(then -> now - then))
                        .orElseGet(() -> deletedRows(remove) - deletedRows(add));
                rows = rows.map(sum -> sum + more);
            } else if (add != null) {
                added++;
                rows = rows.flatMap(sum -> add.numLogicalRecords().map(count -> sum + count));
            } else if (remove != null) {
                removed++;
                rows = rows.flatMap(sum -> remove.numLogicalRecords().map(count -> sum - count));
            }
        }

        private static long deletedRows(FileAction file) {
            return FileKey.vectorOf(file)
                    .map(DeletionVectorDescriptor::getCardinality)
                    .orElse(0L);
        }
    }
}

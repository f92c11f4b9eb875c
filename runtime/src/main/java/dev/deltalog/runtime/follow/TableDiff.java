package dev.deltalog.runtime.follow;

import dev.deltalog.model.AddFile;
import dev.deltalog.model.DeletionVectorDescriptor;
import dev.deltalog.model.DeltaLogException;
import dev.deltalog.model.FileAction;
import dev.deltalog.model.RemoveFile;
import dev.deltalog.runtime.Snapshot;
import dev.deltalog.runtime.internal.paths.FileKey;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** The net change between two versions of a table. A file that came and went between them is not in it. It is immutable. */
public final class TableDiff {
    private final Snapshot older;
    private final Snapshot newer;
    private final NetChanges net;
    private final Tally tally = new Tally();

    private TableDiff(Snapshot older, Snapshot newer, NetChanges net) {
        this.older = older;
        this.newer = newer;
        this.net = net;
        net.stream().forEach(tally::count);
    }

    /**
     * Compares two versions by reading the commits between them and the older version's files. It turns to
     * {@link #comparingFiles} if those commits are gone, or if the result contradicts the versions' checksums.
     *
     * @throws TableRecreatedException if the snapshots are of different tables
     */
    public static TableDiff between(Snapshot older, Snapshot newer) {
        checkOrder(older, newer);
        return NetChanges.ofCommits(older, newer)
                .map(net -> new TableDiff(older, newer, net))
                .filter(TableDiff::agreesWithChecksums)
                .orElseGet(() -> comparingFiles(older, newer));
    }

    /** Compares the two lists of live files. The result is the same, but it sorts every file of both versions. */
    public static TableDiff comparingFiles(Snapshot older, Snapshot newer) {
        checkOrder(older, newer);
        return new TableDiff(older, newer, NetChanges.ofFiles(older, newer));
    }

    /** Compares as if the older version had no files. With version 0, that covers the table's whole life. */
    public static TableDiff fromEmpty(Snapshot older, Snapshot newer) {
        checkOrder(older, newer);
        return new TableDiff(older, newer, NetChanges.ofAllFiles(newer));
    }

    private static void checkOrder(Snapshot older, Snapshot newer) {
        TableRecreatedException.check(older.getMetadata().getId(), newer);
        if (older.getVersion() > newer.getVersion()) {
            throw new DeltaLogException("a diff goes from the older version to the newer, but was given "
                    + older.getVersion() + " and then " + newer.getVersion());
        }
    }

    private boolean agreesWithChecksums() {
        return older.getChecksum()
                .flatMap(before -> newer.getChecksum()
                        .map(after -> after.getNumFiles() - before.getNumFiles() == tally.added - tally.removed
                                && after.getTableSizeBytes() - before.getTableSizeBytes() == tally.bytes))
                .orElse(true);
    }

    /** The changed files by path, all with {@code dataChange} true. Applied to the older version, they give the newer one. */
    public Stream<FileChange> changes() {
        return net.stream();
    }

    /** How many paths only the newer version has. */
    public long getAddedFileCount() {
        return tally.added;
    }

    /** How many paths only the older version has. */
    public long getRemovedFileCount() {
        return tally.removed;
    }

    /** How many paths both have, with different deletion vectors, sizes or record counts. */
    public long getChangedFileCount() {
        return tally.changed;
    }

    /** By how many bytes the data files grew. It is always present. */
    public Optional<Long> getSizeChange() {
        return Optional.of(tally.bytes);
    }

    /** By how many rows the table grew. Empty if an added or a removed file has no record count. */
    public Optional<Long> getRowChange() {
        return tally.rows;
    }

    /** The differences in the protocol, and then those in the metadata. */
    public List<Alteration> getAlterations() {
        return Stream.concat(
                        Alterations.between(older.getProtocol(), newer.getProtocol()).stream(),
                        Alterations.between(older.getMetadata(), newer.getMetadata()).stream())
                .toList();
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

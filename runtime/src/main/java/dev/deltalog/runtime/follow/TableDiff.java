package dev.deltalog.runtime.follow;

import dev.deltalog.runtime.Snapshot;
import dev.deltalog.runtime.internal.jobs.follow.TableDiffImpl;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * The net change between two versions of a table. A file that came and went between them is not in it. A large one lies in a
 * temporary file until it is closed, or else collected as garbage. Several threads may read it.
 */
public abstract class TableDiff implements AutoCloseable {
    /** Only the library implements this class. */
    protected TableDiff() {}

    /**
     * Compares two versions by reading the commits between them and the older version's files. It turns to
     * {@link #comparingFiles} if those commits are gone, or if the result contradicts the versions' checksums.
     *
     * @throws TableRecreatedException if the snapshots are of different tables
     */
    public static TableDiff between(Snapshot older, Snapshot newer) {
        return TableDiffImpl.between(older, newer);
    }

    /** Compares the two lists of live files. The result is the same, but it sorts every file of both versions. */
    public static TableDiff comparingFiles(Snapshot older, Snapshot newer) {
        return TableDiffImpl.comparingFiles(older, newer);
    }

    /** Compares as if the older version had no files. With version 0, that covers the table's whole life. */
    public static TableDiff fromEmpty(Snapshot older, Snapshot newer) {
        return TableDiffImpl.fromEmpty(older, newer);
    }

    /** The changed files by path, all with {@code dataChange} true. Applied to the older version, they give the newer one. */
    public abstract Stream<FileChange> changes();

    /** How many paths only the newer version has. */
    public abstract long getAddedFileCount();

    /** How many paths only the older version has. */
    public abstract long getRemovedFileCount();

    /** How many paths both have, with different deletion vectors, sizes or record counts. */
    public abstract long getChangedFileCount();

    /** By how many bytes the data files grew. It is always present. */
    public abstract Optional<Long> getSizeChange();

    /** By how many rows the table grew. Empty if an added or a removed file has no record count. */
    public abstract Optional<Long> getRowChange();

    /** The differences in the protocol, and then those in the metadata. */
    public abstract List<Alteration> getAlterations();

    /** Deletes the temporary file. Afterwards, asking for the changes or a total throws {@link IllegalStateException}. */
    @Override
    public abstract void close();
}

package dev.deltalog.runtime;

import dev.deltalog.model.AddFile;
import dev.deltalog.model.DeletionVectorDescriptor;
import dev.deltalog.runtime.internal.table.DeletionVectorsImpl;
import java.util.List;
import java.util.Optional;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;

/**
 * Reads and writes the deletion vectors of one table. Thread-safe. To delete two more rows of a file:
 *
 * <pre>{@code
 * RowIndexes deleted = vectors.deletedRows(file).union(RowIndexes.of(3, 7));
 * RowRemoval change = file.removeRows(vectors.write(deleted), true);
 * }</pre>
 */
public abstract class DeletionVectors {
    /** Only the library implements this class. */
    protected DeletionVectors() {}

    /** The vectors of the table whose root directory is given. With a snapshot, use {@link Snapshot#deletionVectors}. */
    public static DeletionVectors forTable(Configuration configuration, Path root) {
        return forTable(configuration, root, DeltaLogOptions.defaults());
    }

    /** Like {@link #forTable(Configuration, Path)}, and writes through the options' {@link AtomicStore} if they have one. */
    public static DeletionVectors forTable(Configuration configuration, Path root, DeltaLogOptions options) {
        return DeletionVectorsImpl.forTable(configuration, root, options);
    }

    /** A descriptor that holds the rows itself. It suits a few rows, since every reader of the log has to read it. */
    public static DeletionVectorDescriptor inline(RowIndexes rows) {
        return DeletionVectorsImpl.inline(rows);
    }

    /** The file that holds the vector, or empty if it is inline. No file is opened. */
    public abstract Optional<Path> location(DeletionVectorDescriptor vector);

    /**
     * The rows that a vector deletes.
     *
     * @throws CorruptLogException if its file is missing, or its size, checksum, bitmap or cardinality is wrong
     * @throws StorageException if the file system fails
     */
    public abstract RowIndexes read(DeletionVectorDescriptor vector);

    /** The file's deleted rows, as {@link #read} gives them; none if it has no vector. */
    public RowIndexes deletedRows(AddFile file) {
        return file.getDeletionVector().map(this::read).orElseGet(RowIndexes::of);
    }

    /** Writes the rows to a new file in the table's root. The table changes only when the descriptor is committed. */
    public DeletionVectorDescriptor write(RowIndexes rows) {
        return writeAll(List.of(rows)).get(0);
    }

    /** As {@link #write}, but all the vectors share one file. The descriptors are in the same order. */
    public abstract List<DeletionVectorDescriptor> writeAll(List<RowIndexes> vectors);
}

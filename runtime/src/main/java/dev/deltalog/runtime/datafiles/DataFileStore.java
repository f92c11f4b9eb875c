package dev.deltalog.runtime.datafiles;

import dev.deltalog.model.AddFile;
import dev.deltalog.model.DeltaLogException;
import dev.deltalog.model.types.StructField;
import dev.deltalog.runtime.Snapshot;
import dev.deltalog.runtime.internal.jobs.maintenance.DataFileStoreImpl;
import java.io.IOException;
import java.io.InputStream;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * Gives an engine the data files of one snapshot, through the table's own store and credentials. It moves bytes and reads
 * footers, and never decodes a row. It is thread-safe.
 */
public abstract class DataFileStore {
    /** Only the library implements this class. */
    protected DataFileStore() {}

    /** For the table as it is in a snapshot. */
    public static DataFileStore of(Snapshot snapshot) {
        return new DataFileStoreImpl(snapshot);
    }

    /**
     * Reads the footers, in parallel, and matches each file's columns with the table's as Delta Spark does.
     *
     * @throws DeltaLogException if a file is missing, has another size or number of rows than its add, or holds a column in a type
     *     that cannot be read as the table's
     */
    public abstract Map<FileLayout, List<AddFile>> groupByLayout(List<AddFile> files);

    /** Where a file is, if it is on local disk. */
    public abstract Optional<java.nio.file.Path> localPath(AddFile file);

    /** Gives the bytes of each file to a receiver, which several threads call at once. */
    public abstract void fetch(List<AddFile> files, Receiver receiver);

    /**
     * Stores a Parquet file under a new name, whole or not at all, and describes it as {@link DataFiles} does. Nothing is committed.
     *
     * @param neighbour a live file, whose partition and directory the new file gets. If it lies outside the table, the new file
     *     goes to the table's root
     */
    public abstract AddFile store(InputStream content, AddFile neighbour);

    /** The columns that the table wants statistics of, by their logical paths, in the schema's order. */
    public abstract Map<List<String>, StructField> statisticsColumns();

    /** Takes the bytes of a file. */
    @FunctionalInterface
    public interface Receiver {
        /** The stream is closed afterwards. */
        void receive(AddFile file, InputStream content) throws IOException;
    }
}

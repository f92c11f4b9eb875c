package dev.deltalog.runtime.maintenance;

import dev.deltalog.model.AddFile;
import dev.deltalog.runtime.ReadSpec;
import java.util.List;

/** The engine of a {@link Rewrite}, which copies the rows. It is called from several threads at once. */
public interface BinWriter extends AutoCloseable {
    /**
     * Writes the rows of a bin's files to new files, without those that deletion vectors delete. It keeps each row's id and commit
     * version where {@link ReadSpec#hasRowIds()}, and writes the files as the table's features demand.
     *
     * @return the new files, each with {@code numRecords}. Empty if no row is left
     */
    List<AddFile> write(RewriteBin bin);

    /** Frees the engine. No call of {@link #write} is running then. */
    @Override
    default void close() {}
}

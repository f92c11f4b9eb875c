package dev.deltalog.runtime.maintenance;

import dev.deltalog.model.AddFile;
import dev.deltalog.runtime.FileStatistics;
import java.util.List;

/** The engine with which {@link Analyze} computes the statistics that footers cannot give. One thread calls it at a time. */
public interface StatisticsReader extends AutoCloseable {
    /**
     * Reads the rows of live files, also those that deletion vectors delete.
     *
     * @return each file's exact statistics of the table's statistics columns, in the order of the files
     */
    List<FileStatistics> read(List<AddFile> files);

    /** Frees the engine. */
    @Override
    default void close() {}
}

package dev.deltalog.runtime;

import java.util.List;
import org.apache.hadoop.fs.Path;

/** Describes the log compaction file that {@link DeltaLog#writeCompaction} wrote, or found already there. */
public abstract class CompactionResult {
    /** Only the library implements this class. */
    protected CompactionResult() {}

    /** Whether it was written just now. If not, a valid one for this range was already there, and was kept. */
    public abstract boolean isNew();

    /** The file. */
    public abstract Path getPath();

    /**
     * The names of the unknown actions that its commits have and it lacks, sorted. They are also logged as a warning.
     * Unknown fields of known actions are kept.
     */
    public abstract List<String> getDroppedNames();
}

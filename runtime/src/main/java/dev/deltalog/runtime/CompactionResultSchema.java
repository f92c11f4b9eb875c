package dev.deltalog.runtime;

import dev.deltalog.model.SchemaStyle;
import java.util.List;
import org.apache.hadoop.fs.Path;
import org.immutables.value.Value;

/** Describes the log compaction file that {@link DeltaLog#writeCompaction} wrote, or found already there. */
@Value.Immutable
@SchemaStyle
public abstract sealed class CompactionResultSchema extends Result permits CompactionResult {
    /** Whether it was written just now. If not, a valid one for this range was already there, and was kept. */
    public abstract boolean isNew();

    /** The file. */
    public abstract Path getPath();

    /**
     * The names of the unknown actions that its commits have and it lacks, sorted. They are also logged as a warning.
     * Unknown fields of known actions are kept.
     */
    public abstract List<String> getDroppedNames();

    @Override
    public String toString() {
        return getPath().toString();
    }
}

package dev.deltalog.runtime;

import dev.deltalog.model.SchemaStyle;
import java.util.List;
import org.apache.hadoop.fs.Path;
import org.immutables.value.Value;

/** Describes the checkpoint that {@link Snapshot#checkpoint} wrote, or found already there. */
@Value.Immutable
@SchemaStyle
public abstract sealed class CheckpointResultSchema extends Result permits CheckpointResult {
    /** Whether it was written just now. If not, a valid checkpoint of this version was already there, and was kept. */
    public abstract boolean isNew();

    /** The version whose state it holds. */
    public abstract long getVersion();

    /** Its top-level file. */
    public abstract Path getPath();

    /** The sidecars of a V2 checkpoint. Empty for a classic one. */
    public abstract List<Path> getSidecars();

    /** The number of actions in all its files. */
    public abstract long getActionCount();

    /** The number of live files in the table. */
    public abstract long getAddFileCount();

    /** The size of all its files. */
    public abstract long getSizeInBytes();

    /**
     * The unknown fields and actions that the log had and this checkpoint lacks, sorted, such as {@code add.ownerTeam} or
     * {@code lease}. They are also logged as a warning. It is empty if the checkpoint was already there.
     */
    public abstract List<String> getDroppedNames();

    @Override
    public String toString() {
        return getPath().toString();
    }
}

package dev.deltalog.runtime.internal.table;

import dev.deltalog.runtime.CheckpointResult;
import dev.deltalog.runtime.internal.checkpoint.WrittenCheckpoint;
import java.util.List;
import org.apache.hadoop.fs.Path;

/** The public face of a written checkpoint. */
public final class CheckpointResultImpl extends CheckpointResult {
    private final WrittenCheckpoint checkpoint;

    public CheckpointResultImpl(WrittenCheckpoint checkpoint) {
        this.checkpoint = checkpoint;
    }

    @Override
    public boolean isNew() {
        return checkpoint.isNew();
    }

    @Override
    public long getVersion() {
        return checkpoint.version();
    }

    @Override
    public Path getPath() {
        return checkpoint.file().path();
    }

    @Override
    public List<Path> getSidecars() {
        return checkpoint.sidecars();
    }

    @Override
    public long getActionCount() {
        return checkpoint.actions();
    }

    @Override
    public long getAddFileCount() {
        return checkpoint.adds();
    }

    @Override
    public long getSizeInBytes() {
        return checkpoint.bytes();
    }

    @Override
    public List<String> getDroppedNames() {
        return checkpoint.dropped();
    }

    @Override
    public String toString() {
        return checkpoint.file().toString();
    }
}

package dev.deltalog.runtime.internal.table;

import dev.deltalog.runtime.CompactionResult;
import dev.deltalog.runtime.internal.upkeep.Compactor;
import java.util.List;
import org.apache.hadoop.fs.Path;

/** The public face of a written compaction. */
public final class CompactionResultImpl extends CompactionResult {
    private final Compactor.Compaction compaction;

    public CompactionResultImpl(Compactor.Compaction compaction) {
        this.compaction = compaction;
    }

    @Override
    public boolean isNew() {
        return compaction.isNew();
    }

    @Override
    public Path getPath() {
        return compaction.path();
    }

    @Override
    public List<String> getDroppedNames() {
        return compaction.dropped();
    }

    @Override
    public String toString() {
        return getPath().toString();
    }
}

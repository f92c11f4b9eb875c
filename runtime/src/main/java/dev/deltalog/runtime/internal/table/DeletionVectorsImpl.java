package dev.deltalog.runtime.internal.table;

import dev.deltalog.model.DeletionVectorDescriptor;
import dev.deltalog.runtime.DeletionVectors;
import dev.deltalog.runtime.DeltaLogOptions;
import dev.deltalog.runtime.RowIndexes;
import dev.deltalog.runtime.internal.dv.Descriptors;
import dev.deltalog.runtime.internal.dv.VectorStore;
import dev.deltalog.runtime.internal.io.StorageFinder;
import dev.deltalog.runtime.internal.log.TableRoots;
import java.util.List;
import java.util.Optional;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;

/** The public face of a vector store. */
public final class DeletionVectorsImpl extends DeletionVectors {
    private final VectorStore store;

    public DeletionVectorsImpl(VectorStore store) {
        this.store = store;
    }

    public static DeletionVectors forTable(Configuration configuration, Path root, DeltaLogOptions options) {
        StorageFinder storages =
                new StorageFinder(configuration, options.getAtomicStore().orElse(null));
        Path tableRoot =
                root.getName().equals(TableRoots.LOG_DIRECTORY) ? TableRoots.of(storages.of(root), root) : root;
        return new DeletionVectorsImpl(new VectorStore(tableRoot, storages::of));
    }

    public static DeletionVectorDescriptor inline(RowIndexes rows) {
        return Descriptors.inline(rows);
    }

    @Override
    public Optional<Path> location(DeletionVectorDescriptor vector) {
        return store.location(vector);
    }

    @Override
    public RowIndexes read(DeletionVectorDescriptor vector) {
        return store.read(vector);
    }

    @Override
    public List<DeletionVectorDescriptor> writeAll(List<RowIndexes> vectors) {
        return store.write(vectors);
    }
}

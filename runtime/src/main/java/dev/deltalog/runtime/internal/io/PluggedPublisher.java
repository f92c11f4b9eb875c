package dev.deltalog.runtime.internal.io;

import dev.deltalog.runtime.AtomicStore;
import dev.deltalog.runtime.internal.io.Store.Content;
import java.io.IOException;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;

/** Publishes through the caller's {@link AtomicStore}. */
record PluggedPublisher(FileSystem fileSystem, AtomicStore store) implements Publisher {
    @Override
    public boolean putIfAbsent(Path file, Content content) throws IOException {
        return store.putIfAbsent(fileSystem, file, content::writeTo);
    }

    /**
     * Deletes the file and then creates it. A reader does without {@code _last_checkpoint} or a damaged file meanwhile, but
     * misses the rows of a symlink manifest. It is harmless if another writer creates the file first.
     */
    @Override
    public void overwrite(Path file, Content content) throws IOException {
        fileSystem.delete(file, false);
        putIfAbsent(file, content);
    }
}

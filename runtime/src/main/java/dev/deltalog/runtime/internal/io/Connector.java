package dev.deltalog.runtime.internal.io;

import dev.deltalog.model.DeltaLogException;
import java.io.IOException;
import java.net.URI;
import java.util.List;
import java.util.Optional;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;

/**
 * All that is particular to one kind of store. The jars of Hadoop's connectors are optional, so an implementation must
 * load without them, and may touch their classes only for a file system that it {@link #drives}.
 */
interface Connector {
    List<String> schemes();

    /** The name of the class of Hadoop's connector, or empty if only Hadoop's own interface is called. */
    default String fileSystemClass() {
        return "";
    }

    /** Changes the settings before a class is chosen for one of the schemes. */
    default void beforeLookup(Configuration configuration) {}

    /** Changes the settings before a file system that it drives is initialized. */
    default void beforeStart(URI uri, Configuration configuration) throws IOException {}

    /** Closes a file system that it drives, whether or not that has started. */
    default void close(FileSystem fileSystem, Configuration configuration) throws IOException {
        fileSystem.close();
    }

    /** Throws a {@link DeltaLogException} if the file cannot be published atomically. */
    Publisher publisher(FileSystem fileSystem, Path file) throws IOException;

    /** For a file system that it drives. Empty if that cannot list from a name, or its store promises no order. */
    default Optional<OrderedLister> lister(FileSystem fileSystem, Path directory) throws IOException {
        return Optional.empty();
    }

    /** Whether a file system that it drives lists a whole tree faster than its directories can be walked. */
    default boolean listsDeep() {
        return false;
    }

    /** The HTTP status of this very exception, or 0 if it has none or is not of this connector. */
    default int status(Throwable failure) {
        return 0;
    }

    /** Whether the file system is Hadoop's connector for this store, or a subclass. It loads no class. */
    default boolean drives(FileSystem fileSystem) {
        return Connectors.isA(fileSystem, fileSystemClass());
    }
}

package dev.deltalog.runtime.internal.io;

import java.io.IOException;
import java.util.Optional;
import java.util.function.Predicate;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;

/** Lists a directory in name order from a name on. Hadoop has no call for that, but some of its connectors do. */
interface OrderedLister {
    /**
     * Shows the directory's entries to the visitor until it answers false. A few may sort before the first name.
     *
     * @return false if the connector cannot tell whether more entries follow, so that the caller lists the directory whole
     * @throws ReflectiveOperationException if the connector cannot list in this way, with the same effect
     */
    boolean list(Path directory, String firstName, Predicate<FileStatus> visitor)
            throws IOException, ReflectiveOperationException;

    /** The lister for the file system, unless it has none or its store promises no order. */
    static Optional<OrderedLister> of(FileSystem fileSystem, Path directory) throws IOException {
        try {
            // A subclass that has its own listStatus may hide or add files, so it is not bypassed.
            Class<?> connector =
                    fileSystem.getClass().getMethod("listStatus", Path.class).getDeclaringClass();
            return switch (connector.getName()) {
                case S3Lister.CONNECTOR -> S3Lister.of(fileSystem, directory);
                case AbfsLister.CONNECTOR -> AbfsLister.of(fileSystem);
                case GcsLister.CONNECTOR -> GcsLister.of(fileSystem);
                default -> Optional.empty();
            };
        } catch (ReflectiveOperationException e) {
            return Optional.empty();
        }
    }
}

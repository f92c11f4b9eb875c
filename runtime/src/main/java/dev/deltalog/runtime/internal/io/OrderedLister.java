package dev.deltalog.runtime.internal.io;

import java.io.IOException;
import java.util.function.Predicate;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.Path;

/** Lists a directory in name order from a name on. Hadoop has no call for that, but some of its connectors do. */
interface OrderedLister {
    /**
     * Shows the directory's entries to the visitor until it answers false. A few may sort before the first name.
     *
     * @return false if the connector cannot tell whether more entries follow, so that the caller lists the directory whole
     */
    boolean list(Path directory, String firstName, Predicate<FileStatus> visitor) throws IOException;
}

package dev.deltalog.runtime.internal.io;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;

/** Lists through the store inside ABFS, which takes a name to start from. */
record AbfsLister(FileSystem fileSystem, Object store) implements OrderedLister {
    static final String CONNECTOR = "org.apache.hadoop.fs.azurebfs.AzureBlobFileSystem";

    static Optional<OrderedLister> of(FileSystem fileSystem) throws ReflectiveOperationException {
        Object store = Reflection.call(fileSystem, "getAbfsStore");
        Object settings = Reflection.call(store, "getAbfsConfiguration");
        // The driver starts from a name only on the DFS endpoint, which a user of the Blob endpoint may not reach.
        return Reflection.call(settings, "getFsConfiguredServiceType")
                        .toString()
                        .equals("DFS")
                ? Optional.of(new AbfsLister(fileSystem, store))
                : Optional.empty();
    }

    @Override
    public boolean list(Path directory, String firstName, Predicate<FileStatus> visitor)
            throws ReflectiveOperationException {
        Object tracing = AzureRequests.tracingContext(fileSystem, "LISTSTATUS");
        String continuation = null;
        do {
            List<FileStatus> page = new ArrayList<>();
            continuation = (String)
                    Reflection.call(store, "listStatus", directory, firstName, page, false, continuation, tracing);
            if (!page.stream().allMatch(visitor)) {
                return true;
            }
        } while (continuation != null && !continuation.isEmpty());
        return true;
    }
}

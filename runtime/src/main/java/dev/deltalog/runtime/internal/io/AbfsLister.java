package dev.deltalog.runtime.internal.io;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import java.util.function.Predicate;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.fs.azurebfs.AbfsConfiguration;
import org.apache.hadoop.fs.azurebfs.AzureBlobFileSystem;
import org.apache.hadoop.fs.azurebfs.constants.FSOperationType;
import org.apache.hadoop.fs.azurebfs.contracts.exceptions.AzureBlobFileSystemException;
import org.apache.hadoop.fs.azurebfs.utils.TracingContext;

/** Lists through the store inside ABFS, which takes a name to start from. */
record AbfsLister(AzureBlobFileSystem abfs) implements OrderedLister {
    @Override
    public boolean list(Path directory, String firstName, Predicate<FileStatus> visitor) throws IOException {
        TracingContext tracing = tracingContext(abfs, FSOperationType.LISTSTATUS);
        String continuation = null;
        do {
            List<FileStatus> page = new ArrayList<>();
            try {
                continuation = abfs.getAbfsStore().listStatus(directory, firstName, page, false, continuation, tracing);
            } catch (AzureBlobFileSystemException e) {
                // Throws what the file system would, such as FileNotFoundException.
                AzureBlobFileSystem.checkException(directory, e);
                throw e;
            }
            if (!page.stream().allMatch(visitor)) {
                return true;
            }
        } while (continuation != null && !continuation.isEmpty());
        return true;
    }

    /** What the connector needs with each request, to name it in Azure's logs. */
    static TracingContext tracingContext(AzureBlobFileSystem abfs, FSOperationType operation) {
        AbfsConfiguration settings = abfs.getAbfsStore().getAbfsConfiguration();
        return new TracingContext(
                TracingContext.validateClientCorrelationID(settings.getClientCorrelationId()),
                UUID.randomUUID().toString(),
                operation,
                settings.getTracingHeaderFormat(),
                null);
    }
}

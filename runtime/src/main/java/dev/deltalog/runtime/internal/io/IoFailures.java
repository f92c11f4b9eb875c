package dev.deltalog.runtime.internal.io;

import dev.deltalog.model.DeltaLogException;
import dev.deltalog.runtime.CorruptLogException;
import dev.deltalog.runtime.StorageException;
import java.io.EOFException;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.net.HttpURLConnection;

/** The one place that turns an {@link IOException} into an exception of this library. */
public final class IoFailures {
    private IoFailures() {}

    /** Translates a failure of a store or a catalog. The action completes the sentence "Cannot ...". */
    public static StorageException cannot(String action, IOException cause) {
        return new StorageException("Cannot " + action, cause);
    }

    /**
     * Translates a failure to read a listed file. If the file is missing, replaced or too short, the log is corrupt. Anything
     * else is a failure of the store.
     */
    public static DeltaLogException reading(StoredFile file, IOException cause) {
        if (cause instanceof FileNotFoundException) {
            return new CorruptLogException(
                    file + " is missing. If the log was cleaned up meanwhile, take a newer snapshot", cause);
        }
        if (wasReplaced(cause)) {
            return new CorruptLogException(
                    file + " was replaced or deleted after it was listed. Take a new snapshot", cause);
        }
        return cause instanceof EOFException
                ? new CorruptLogException(file + " is shorter than its stated " + file.size() + " bytes", cause)
                : cannot("read " + file, cause);
    }

    /** S3A and ABFS read only the entity tag that was listed. */
    public static boolean wasReplaced(Throwable failure) {
        return Connectors.hasStatus(failure, HttpURLConnection.HTTP_PRECON_FAILED);
    }
}

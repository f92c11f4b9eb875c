package dev.deltalog.runtime.internal.log;

import dev.deltalog.runtime.files.LogFile;
import dev.deltalog.runtime.internal.io.StoredFile;
import java.util.List;

/**
 * A checkpoint as the listing shows it. Nothing is known yet of its content or its sidecars.
 *
 * @param kind the parsed name of its first file
 * @param files its one file, or the parts that were found, in order
 */
public record ListedCheckpoint(LogFile.Checkpoint kind, List<StoredFile> files) {
    public long version() {
        return kind.getVersion();
    }

    public StoredFile firstFile() {
        return files.get(0);
    }

    public int expectedFileCount() {
        return kind instanceof LogFile.MultiPartCheckpoint part ? part.getPartCount() : 1;
    }

    public boolean isComplete() {
        return files.size() == expectedFileCount();
    }

    public boolean isJson() {
        return kind instanceof LogFile.V2Checkpoint v2 && v2.getEncoding() == LogFile.Encoding.JSON;
    }
}

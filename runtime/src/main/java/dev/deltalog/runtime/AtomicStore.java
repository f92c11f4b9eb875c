package dev.deltalog.runtime;

import java.io.IOException;
import java.io.OutputStream;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;

/**
 * Put-if-absent for a store that this library does not know. Every commit rests on it, so it must be atomic across all
 * processes that write the table: checking for the file and then creating it is not enough. Implementations are called
 * from many threads.
 */
@FunctionalInterface
public interface AtomicStore {
    /**
     * Publishes the whole content under the name, creating parent directories, unless a file is there. No reader may
     * ever see a part of it, and nothing may be published if the content throws.
     *
     * @return true once the file is durable, false if the name was taken
     * @throws IOException if the outcome is open. The library then reads the file back to learn it.
     */
    boolean putIfAbsent(FileSystem fileSystem, Path file, Content content) throws IOException;

    /** The bytes of a new file. */
    @FunctionalInterface
    interface Content {
        /** Writes all the bytes and leaves the stream open. Call it at most once. */
        void writeTo(OutputStream out) throws IOException;
    }
}

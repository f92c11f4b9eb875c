package dev.deltalog.runtime;

import java.io.IOException;
import java.io.OutputStream;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;

/**
 * Creates files atomically on a store that this library does not know. Every commit depends on it, so it must be atomic
 * across all processes that write the table. Checking for the file and then creating it is not enough. It is called
 * from many threads.
 */
@FunctionalInterface
public interface AtomicStore {
    /**
     * Creates the file with the whole content, unless it exists. Parent directories must be created. No reader may ever
     * see part of the file, and nothing may be created if the content throws.
     *
     * @return true once the file is durable, or false if it already existed
     * @throws IOException if the file may or may not have been written. A commit then reads it back to find out.
     */
    boolean putIfAbsent(FileSystem fileSystem, Path file, Content content) throws IOException;

    /** The bytes of a new file. */
    @FunctionalInterface
    interface Content {
        /** Writes all the bytes and leaves the stream open. Call it at most once. */
        void writeTo(OutputStream out) throws IOException;
    }
}

package dev.deltalog.runtime.internal.io;

import dev.deltalog.runtime.internal.io.concurrent.MemoryBudget;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import org.apache.hadoop.fs.Path;

/**
 * The file system that holds one table. Most code uses it through {@link Storage}, which translates its exceptions.
 * Implementations are thread-safe. On an object store each call is a request, so callers make few. Opening a missing
 * file throws {@link java.io.FileNotFoundException}. Listing a missing directory throws the same, or gives no files.
 */
public interface Store {
    /** Adds the scheme, authority and working directory that the path lacks. */
    Path qualify(Path path);

    /** Whether a call waits on a network, so that many should be in flight at once. */
    boolean isRemote();

    /** The plain files of a directory whose names sort at or after {@code firstName}, in name order. */
    default List<StoredFile> list(Path directory, String firstName) throws IOException {
        return list(directory, firstName, file -> true);
    }

    /** The same, up to the first file that is not wanted. The predicate must keep no state. */
    List<StoredFile> list(Path directory, String firstName, Predicate<StoredFile> wanted) throws IOException;

    /** Whether listing a part of the directory costs less than listing all of it. */
    boolean listsFromName(Path directory) throws IOException;

    /**
     * Whether a listing of the directory may come from names that the store has kept. Those can lack a file that another process
     * added at the same moment as this store wrote or listed.
     */
    default boolean keepsNames(Path directory) {
        return false;
    }

    /** Makes the next listing read the names afresh. */
    default void forgetNames() {}

    /** The plain file at the path, if there is one. */
    Optional<StoredFile> stat(Path file) throws IOException;

    /** Whether a file or a directory is at the path. */
    boolean exists(Path path) throws IOException;

    /** Opens a file that no listing has described. The stream is not buffered. */
    InputStream open(Path file) throws IOException;

    /** Opens a listed file, without asking the store for its status again. The stream is not buffered. */
    InputStream open(StoredFile file) throws IOException;

    RandomAccessInput openRandomAccess(StoredFile file) throws IOException;

    /**
     * Creates the file atomically, unless it exists. Parent directories are created.
     *
     * @return false if the file exists. After an exception, the file may or may not have been written.
     */
    boolean putIfAbsent(Path file, Content content) throws IOException;

    /** Creates or replaces the file. No reader sees part of it. Parent directories are created. */
    void overwrite(Path file, Content content) throws IOException;

    /** Deletes a file. One that is already gone is no failure. */
    void delete(Path file) throws IOException;

    /** Makes a call for a {@link FileTree}. */
    <T> T onTree(Path root, boolean toWrite, TreeAccess.Call<T> call) throws IOException;

    /**
     * Says that no further call is expected, so that the client may close as soon as its open streams have. A store
     * needs no release, and still works after one.
     */
    default void release() {}

    /** Writes the bytes of a new file. It is called at most once, and leaves the stream open. */
    @FunctionalInterface
    interface Content {
        void writeTo(OutputStream out) throws IOException;

        /** Produces the bytes only for the checks on the way. */
        default void discard() {
            try {
                writeTo(OutputStream.nullOutputStream());
            } catch (IOException e) {
                throw IoFailures.cannot("finish the dry run", e);
            }
        }

        /** Bounds what a publisher holds of it. Tables share their publishers, so the budget comes with the content. */
        default MemoryBudget budget() {
            return MemoryBudget.OF_HEAP;
        }

        default Content within(MemoryBudget budget) {
            Content content = this;
            return new Content() {
                @Override
                public void writeTo(OutputStream out) throws IOException {
                    content.writeTo(out);
                }

                @Override
                public MemoryBudget budget() {
                    return budget;
                }
            };
        }
    }
}

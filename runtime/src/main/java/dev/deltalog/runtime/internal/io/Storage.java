package dev.deltalog.runtime.internal.io;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.deltalog.runtime.internal.io.Store.Content;
import dev.deltalog.runtime.internal.io.concurrent.MemoryBudget;
import dev.deltalog.runtime.internal.io.concurrent.OperationContext;
import dev.deltalog.runtime.internal.report.Reporter;
import java.io.ByteArrayInputStream;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.InputStream;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import org.apache.hadoop.fs.Path;

/**
 * A {@link Store} whose failures are exceptions of this library. Each method is one call to the store. A caller that
 * reads an opened file passes the stream's failures to {@link IoFailures#reading}.
 */
public record Storage(Store store, OperationContext context) {
    public Storage(Store store) {
        this(store, OperationContext.DEFAULT);
    }

    /** The same storage in a table's context. Its calls are counted if there is a listener. */
    public Storage in(OperationContext other) {
        return new Storage(other.reporter().isOn() ? new MeteredStore(store, other.reporter()) : store, other);
    }

    public Reporter reporter() {
        return context.reporter();
    }

    public MemoryBudget budget() {
        return context.budget();
    }

    /** Adds the scheme, authority and working directory that the path lacks. */
    public Path qualify(Path path) {
        return store.qualify(path);
    }

    /** Whether a call waits on a network, so that many should be in flight at once. */
    public boolean isRemote() {
        return store.isRemote();
    }

    /** The files whose names sort at or after {@code firstName}, in name order. A missing directory has none. */
    public List<StoredFile> list(Path directory, String firstName) {
        return list(directory, firstName, file -> true);
    }

    /** The same, up to the first file that is not wanted. The predicate must keep no state. */
    public List<StoredFile> list(Path directory, String firstName, Predicate<StoredFile> wanted) {
        try {
            return store.list(directory, firstName, wanted);
        } catch (FileNotFoundException e) {
            return List.of();
        } catch (IOException e) {
            throw IoFailures.cannot("list " + directory, e);
        }
    }

    /** Whether listing a part of the directory costs less than listing all of it. It makes no call. */
    public boolean listsFromName(Path directory) {
        try {
            return store.listsFromName(directory);
        } catch (IOException e) {
            throw IoFailures.cannot("list " + directory, e);
        }
    }

    /** The plain file at the path, if there is one. */
    public Optional<StoredFile> stat(Path file) {
        try {
            return store.stat(file);
        } catch (IOException e) {
            throw IoFailures.cannot("read " + file, e);
        }
    }

    /** The status of a file that has just been written. */
    public StoredFile statWritten(Path file) {
        return stat(file)
                .orElseThrow(() -> IoFailures.cannot("write " + file, new FileNotFoundException("it is gone")));
    }

    /** Whether a file or a directory is at the path. */
    public boolean exists(Path path) {
        try {
            return store.exists(path);
        } catch (IOException e) {
            throw IoFailures.cannot("look for " + path, e);
        }
    }

    /** Opens a file that no listing has described, unless it is absent. */
    public Optional<InputStream> openIfPresent(Path file) {
        try {
            return Optional.of(store.open(file));
        } catch (FileNotFoundException e) {
            return Optional.empty();
        } catch (IOException e) {
            throw IoFailures.cannot("read " + file, e);
        }
    }

    /** Opens a listed file. Reading it fails if it does not have as many bytes as the listing said. */
    public InputStream open(StoredFile file) {
        if (file.inlineContent() != null) {
            return new ByteArrayInputStream(file.inlineContent().getBytes(UTF_8));
        }
        try {
            return new ListedInput(store.open(file), file);
        } catch (IOException e) {
            throw IoFailures.reading(file, e);
        }
    }

    /** Publishes the whole content or nothing. Gives false if the file exists. */
    public boolean putIfAbsent(Path file, Content content) {
        try {
            return store.putIfAbsent(file, content.within(budget()));
        } catch (IOException e) {
            throw IoFailures.cannot("write " + file, e);
        }
    }

    /** Publishes the whole content or nothing, over whatever is there. */
    public void overwrite(Path file, Content content) {
        try {
            store.overwrite(file, content.within(budget()));
        } catch (IOException e) {
            throw IoFailures.cannot("write " + file, e);
        }
    }

    /** Deletes a file. One that is already gone is no failure. */
    public void delete(Path file) {
        try {
            store.delete(file);
        } catch (IOException e) {
            throw IoFailures.cannot("delete " + file, e);
        }
    }
}

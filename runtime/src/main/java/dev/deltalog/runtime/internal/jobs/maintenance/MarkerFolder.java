package dev.deltalog.runtime.internal.jobs.maintenance;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.deltalog.model.DeltaLogException;
import dev.deltalog.runtime.files.FileNames;
import dev.deltalog.runtime.internal.io.IoFailures;
import dev.deltalog.runtime.internal.io.Storage;
import dev.deltalog.runtime.internal.io.StoredFile;
import dev.deltalog.runtime.internal.log.TableContext;
import dev.deltalog.runtime.internal.text.Log;
import java.io.IOException;
import java.time.Clock;
import java.util.List;
import org.apache.hadoop.fs.Path;

/**
 * The folder of a log in which jobs tell a vacuum, and each other, which files they need.
 * A job writes its own marker and then lists the folder, so of two jobs that run at once, at least one sees the other.
 */
record MarkerFolder(Storage storage, Path tableRoot, Clock clock) {
    private static final String NAME = "_markers";

    /** It is written first and sorts last, so a listing that lacks it has either stopped short or found no markers. */
    private static final String README = "readme.txt";

    private static final String EXPLANATION = """
            deltalog's vacuum spares the files that the shallow clones named here need.
            A lease keeps a vacuum and a restore apart, until the time in its name.
            """;
    private static final int LISTINGS = 3;

    /** The folder of the table with this root, which need not be the one that the context is for. */
    static MarkerFolder of(TableContext context, Path tableRoot) {
        return new MarkerFolder(context.storageOf(tableRoot), tableRoot, context.clock());
    }

    List<StoredFile> list() {
        for (int listing = 0; listing < LISTINGS; listing++) {
            List<StoredFile> files = storage.list(directory(), "");
            if (files.stream().anyMatch(file -> file.name().equals(README)) || !hasReadme()) {
                return files;
            }
        }
        throw IoFailures.cannot(
                "list " + directory(), new IOException("the listing lacks " + README + ", which exists"));
    }

    void write(String name, String content) {
        if (!hasReadme()) {
            put(README, EXPLANATION);
        }
        put(name, content);
    }

    /** Deletes a marker that is no longer needed. One that stays does no harm, as every kind expires. */
    void release(String name) {
        try {
            storage.delete(path(name));
        } catch (DeltaLogException e) {
            Log.of(MarkerFolder.class).warn("Could not delete {}", path(name), e);
        }
    }

    Path path(String name) {
        return new Path(directory(), name);
    }

    private boolean hasReadme() {
        return storage.stat(path(README)).isPresent();
    }

    /** No two jobs compete for a name, so this also works through an S3 client that has no conditional put. */
    private void put(String name, String content) {
        storage.overwrite(path(name), out -> out.write(content.getBytes(UTF_8)));
    }

    private Path directory() {
        return new Path(FileNames.logDirPath(tableRoot), NAME);
    }
}

package dev.deltalog.runtime.internal.io;

import dev.deltalog.runtime.internal.io.Store.Content;
import dev.deltalog.runtime.internal.io.concurrent.DaemonThreads;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import org.apache.hadoop.fs.FileAlreadyExistsException;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;

/**
 * Publishes on GCS, where a create without overwrite is conditional on generation 0. The output stream cannot be
 * aborted, and an interrupt can publish part of a file. So the content is first spooled, and then
 * uploaded on a separate thread that is never interrupted.
 */
record GcsPublisher(FileSystem fileSystem) implements Publisher {
    @Override
    public boolean putIfAbsent(Path file, Content content) throws IOException {
        try (Spool spool = Spool.of(content)) {
            try {
                publish(file, spool, false);
                return true;
            } catch (FileAlreadyExistsException | java.nio.file.FileAlreadyExistsException e) {
                return false;
            } catch (IOException e) {
                // The connector has no type for a failed condition. Like that status, a file that is there may be our
                // own.
                if (fileSystem.exists(file)) {
                    return false;
                }
                throw e;
            }
        }
    }

    @Override
    public void overwrite(Path file, Content content) throws IOException {
        try (Spool spool = Spool.of(content)) {
            publish(file, spool, true);
        }
    }

    private void publish(Path file, Spool spool, boolean overwrite) throws IOException {
        try {
            CompletableFuture.runAsync(
                            () -> upload(spool, file, overwrite), task -> DaemonThreads.start("deltalog-upload", task))
                    .join();
        } catch (CompletionException e) {
            throw e.getCause() instanceof UncheckedIOException io ? io.getCause() : new IOException(e.getCause());
        }
    }

    private void upload(Spool spool, Path file, boolean overwrite) {
        try {
            OutputStream out = fileSystem.create(file, overwrite);
            spool.writeTo(out);
            out.close(); // Only after success: closing is what publishes.
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}

package dev.deltalog.runtime.internal.io;

import dev.deltalog.runtime.internal.io.Store.Content;
import java.io.FileInputStream;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import org.apache.hadoop.fs.FileAlreadyExistsException;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;

/**
 * Publishes on GCS, where a create without overwrite is conditional on generation 0. The output stream cannot be
 * aborted, and an interrupt can publish part of a file. So the content is first written to local disk, and then
 * uploaded on a separate thread that is never interrupted.
 */
record GcsPublisher(FileSystem fileSystem) implements Publisher {
    @Override
    public boolean putIfAbsent(Path file, Content content) throws IOException {
        try {
            publish(file, content, false);
            return true;
        } catch (FileAlreadyExistsException | java.nio.file.FileAlreadyExistsException e) {
            return false;
        } catch (IOException e) {
            if (mentionsFailedPrecondition(e) && fileSystem.exists(file)) {
                return false;
            }
            throw e;
        }
    }

    private static boolean mentionsFailedPrecondition(Throwable failure) {
        String message = String.valueOf(failure.getMessage());
        return message.contains("412 Precondition Failed")
                || message.contains("conditionNotMet")
                || (failure.getCause() != null && mentionsFailedPrecondition(failure.getCause()));
    }

    @Override
    public void overwrite(Path file, Content content) throws IOException {
        publish(file, content, true);
    }

    private void publish(Path file, Content content, boolean overwrite) throws IOException {
        java.nio.file.Path spool = Files.createTempFile("deltalog", ".tmp");
        try {
            try (OutputStream out = new FileOutputStream(spool.toFile())) {
                Publisher.writeBuffered(content, out);
            }
            CompletableFuture.runAsync(() -> upload(spool, file, overwrite), GcsPublisher::startDaemon)
                    .join();
        } catch (CompletionException e) {
            throw e.getCause() instanceof UncheckedIOException io ? io.getCause() : new IOException(e.getCause());
        } finally {
            Files.deleteIfExists(spool);
        }
    }

    private void upload(java.nio.file.Path spool, Path file, boolean overwrite) {
        try (InputStream in = new FileInputStream(spool.toFile())) {
            OutputStream out = fileSystem.create(file, overwrite);
            in.transferTo(out);
            out.close(); // Only after success: closing is what publishes.
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static void startDaemon(Runnable task) {
        Thread thread = new Thread(task, "deltalog-upload");
        thread.setDaemon(true);
        thread.start();
    }
}

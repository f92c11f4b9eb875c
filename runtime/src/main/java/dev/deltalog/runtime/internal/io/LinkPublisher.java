package dev.deltalog.runtime.internal.io;

import dev.deltalog.runtime.internal.io.Store.Content;
import dev.deltalog.runtime.internal.text.Log;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.StandardCopyOption;
import org.apache.hadoop.fs.Path;

/** Publishes on local disk. A rename there replaces its target, so put-if-absent needs a hard link. */
abstract class LinkPublisher implements Publisher {
    /** Writes and syncs a new file, creating its parents. */
    abstract void write(Path temporary, Content content) throws IOException;

    @Override
    public boolean putIfAbsent(Path file, Content content) throws IOException {
        Path temporary = Publisher.temporaryFor(file);
        try {
            write(temporary, content);
            if (!link(onDisk(file), onDisk(temporary))) {
                return false;
            }
        } finally {
            discard(onDisk(temporary));
        }
        deleteHadoopChecksum(onDisk(file));
        syncDirectory(onDisk(file.getParent()));
        return true;
    }

    private static boolean link(java.nio.file.Path file, java.nio.file.Path existing) throws IOException {
        try {
            Files.createLink(file, existing);
            return true;
        } catch (FileAlreadyExistsException e) {
            return false;
        } catch (UnsupportedOperationException e) {
            throw new IOException("The disk that holds " + file + " has no hard links, which safe commits need", e);
        }
    }

    @Override
    public void overwrite(Path file, Content content) throws IOException {
        Path temporary = Publisher.temporaryFor(file);
        try {
            write(temporary, content);
            deleteHadoopChecksum(onDisk(file));
            Files.move(onDisk(temporary), onDisk(file), StandardCopyOption.ATOMIC_MOVE);
        } finally {
            discard(onDisk(temporary));
        }
    }

    /**
     * Deletes the {@code .name.crc} that Hadoop's local file system keeps beside a file. A stale one fails its reads.
     */
    static void deleteHadoopChecksum(java.nio.file.Path file) throws IOException {
        Files.deleteIfExists(file.resolveSibling("." + file.getFileName() + ".crc"));
    }

    /** Makes the new name survive a power cut. Some platforms cannot open a directory. */
    private static void syncDirectory(java.nio.file.Path directory) {
        boolean interrupted = Thread.interrupted();
        try (FileChannel channel = FileChannel.open(directory)) {
            channel.force(true);
        } catch (IOException e) {
            Log.of(LinkPublisher.class).debug("Could not sync {}", directory, e);
        } finally {
            if (interrupted) {
                Thread.currentThread().interrupt();
            }
        }
    }

    private static void discard(java.nio.file.Path temporary) {
        try {
            Files.deleteIfExists(temporary);
        } catch (IOException e) {
            Log.of(LinkPublisher.class).debug("Could not delete {}", temporary, e);
        }
    }

    private static java.nio.file.Path onDisk(Path path) {
        return LocalStore.local(path).toPath();
    }
}

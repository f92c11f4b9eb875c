package dev.deltalog.runtime.internal.io;

import dev.deltalog.runtime.internal.io.Store.Content;
import dev.deltalog.runtime.internal.text.Log;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.StandardCopyOption;
import java.util.List;
import org.apache.hadoop.fs.Path;

/** Publishes on local disk. A rename there replaces its target, so put-if-absent needs a hard link. */
abstract class LinkPublisher implements Publisher {
    /** Writes and syncs a new file, creating its parents. */
    abstract void write(Path temporary, Content content) throws IOException;

    /** Makes a change to these files of one directory. */
    <T> T change(List<java.nio.file.Path> files, DirectoryNames.Change<T> change) throws IOException {
        return change.make();
    }

    @Override
    public boolean putIfAbsent(Path file, Content content) throws IOException {
        boolean linked = publish(file, content, (target, temporary) -> {
            boolean isOurs = link(target, temporary);
            discard(temporary);
            if (isOurs) {
                deleteHadoopChecksum(target);
            }
            return isOurs;
        });
        if (linked) {
            syncDirectory(onDisk(file.getParent()));
        }
        return linked;
    }

    private interface Naming {
        boolean name(java.nio.file.Path target, java.nio.file.Path temporary) throws IOException;
    }

    private boolean publish(Path file, Content content, Naming naming) throws IOException {
        Path temporary = Publisher.temporaryFor(file);
        try {
            write(temporary, content);
            return change(List.of(onDisk(file), onDisk(temporary)), () -> naming.name(onDisk(file), onDisk(temporary)));
        } finally {
            discard(onDisk(temporary));
        }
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
        publish(file, content, (target, temporary) -> {
            deleteHadoopChecksum(target);
            Files.move(temporary, target, StandardCopyOption.ATOMIC_MOVE);
            return true;
        });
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

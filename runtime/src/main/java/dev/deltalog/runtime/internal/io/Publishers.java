package dev.deltalog.runtime.internal.io;

import dev.deltalog.model.DeltaLogException;
import dev.deltalog.runtime.AtomicStore;
import dev.deltalog.runtime.internal.io.Store.Content;
import java.io.IOException;
import java.util.Locale;
import org.apache.hadoop.fs.FSDataOutputStream;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.jspecify.annotations.Nullable;

/** Chooses how to publish on a Hadoop file system, by its scheme. An unknown scheme is refused. */
final class Publishers {
    private Publishers() {}

    static Publisher of(FileSystem fileSystem, Path file, @Nullable AtomicStore store) throws IOException {
        if (store != null) {
            return new Plugged(fileSystem, store);
        }
        String scheme = String.valueOf(fileSystem.getUri().getScheme()).toLowerCase(Locale.ROOT);
        return switch (scheme) {
            case "file" -> new Linked(fileSystem);
            case "hdfs" -> new RenamePublisher(fileSystem);
            case "abfs", "abfss" -> AzurePublishers.of(fileSystem, file);
            case "s3a", "s3" -> new S3Publisher(fileSystem);
            case "gs" -> new GcsPublisher(fileSystem);
            default ->
                throw new DeltaLogException("Cannot write " + file + ": no atomic put-if-absent is known for scheme '"
                        + scheme + "', so two writers could overwrite each other. Give DeltaLogOptions an AtomicStore");
        };
    }

    /** Publishes on local disk, but writes the bytes through the caller's own file system class. */
    private static final class Linked extends LinkPublisher {
        private final FileSystem fileSystem;

        Linked(FileSystem fileSystem) {
            this.fileSystem = fileSystem;
        }

        @Override
        void write(Path temporary, Content content) throws IOException {
            try (FSDataOutputStream out = fileSystem.create(temporary, true)) {
                Publisher.writeBuffered(content, out);
                out.hsync();
            }
        }
    }

    private record Plugged(FileSystem fileSystem, AtomicStore store) implements Publisher {
        @Override
        public boolean putIfAbsent(Path file, Content content) throws IOException {
            return store.putIfAbsent(fileSystem, file, content::writeTo);
        }

        /**
         * Deletes the file and then creates it. A reader does without {@code _last_checkpoint} or a damaged file meanwhile, but
         * misses the rows of a symlink manifest. It is harmless if another writer creates the file first.
         */
        @Override
        public void overwrite(Path file, Content content) throws IOException {
            fileSystem.delete(file, false);
            putIfAbsent(file, content);
        }
    }
}

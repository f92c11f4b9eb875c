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

/** Chooses how to publish on a Hadoop file system. A store is trusted by its scheme only, never by a guess. */
final class Publishers {
    private Publishers() {}

    static Publisher of(FileSystem fileSystem, Path file, @Nullable AtomicStore store) {
        if (store != null) {
            return new Plugged(fileSystem, store);
        }
        String scheme = String.valueOf(fileSystem.getUri().getScheme()).toLowerCase(Locale.ROOT);
        return switch (scheme) {
            case "file" -> new Linked(fileSystem);
            case "hdfs", "abfs", "abfss" -> new RenamePublisher(fileSystem);
            case "s3a", "s3" -> new S3Publisher(fileSystem);
            case "gs" -> new GcsPublisher(fileSystem);
            default ->
                throw new DeltaLogException("Cannot write " + file + ": no atomic put-if-absent is known for scheme '"
                        + scheme + "', so two writers could overwrite each other. Give DeltaLogOptions an AtomicStore");
        };
    }

    /** Local disk behind the caller's own file system class, which gets to see the bytes. */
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

        /** Only hints and damaged files are overwritten, so a moment without the file, or a rival's, does no harm. */
        @Override
        public void overwrite(Path file, Content content) throws IOException {
            fileSystem.delete(file, false);
            putIfAbsent(file, content);
        }
    }
}

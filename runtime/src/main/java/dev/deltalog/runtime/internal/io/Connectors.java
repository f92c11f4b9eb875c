package dev.deltalog.runtime.internal.io;

import dev.deltalog.model.DeltaLogException;
import dev.deltalog.runtime.AtomicStore;
import dev.deltalog.runtime.internal.io.Store.Content;
import dev.deltalog.runtime.internal.text.Log;
import java.io.IOException;
import java.lang.reflect.Method;
import java.net.URI;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.ChecksumFileSystem;
import org.apache.hadoop.fs.FSDataOutputStream;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.LocalFileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.fs.UnsupportedFileSystemException;
import org.apache.hadoop.io.IOUtils;
import org.apache.hadoop.util.ReflectionUtils;
import org.jspecify.annotations.Nullable;

/** The registry of the kinds of store. It starts and stops their file systems. */
final class Connectors {
    private static final List<Connector> ALL = List.of(
            new S3Connector(),
            new AzureConnector(),
            new GcsConnector(),
            new Plain(List.of("hdfs"), RenamePublisher::new),
            new Plain(List.of("file"), Linked::new));

    private Connectors() {}

    static Optional<Connector> driving(FileSystem fileSystem) {
        return ALL.stream().filter(connector -> connector.drives(fileSystem)).findFirst();
    }

    private static Optional<Connector> forScheme(@Nullable String scheme) {
        String name = String.valueOf(scheme).toLowerCase(Locale.ROOT);
        return ALL.stream()
                .filter(connector -> connector.schemes().contains(name))
                .findFirst();
    }

    /** A caller's store replaces the built-in way. Without one, an unknown scheme is refused. */
    static Publisher publisher(FileSystem fileSystem, Path file, @Nullable AtomicStore store) throws IOException {
        if (store != null) {
            return new PluggedPublisher(fileSystem, store);
        }
        String scheme = fileSystem.getUri().getScheme();
        return driving(fileSystem)
                .or(() -> forScheme(scheme))
                .orElseThrow(() -> new DeltaLogException(
                        "Cannot write " + file + ": no atomic put-if-absent is known for scheme '" + scheme
                                + "', so two writers could overwrite each other. Give DeltaLogOptions an AtomicStore"))
                .publisher(fileSystem, file);
    }

    /** Whether a store answered with the HTTP status, by the failure or one of its causes. */
    static boolean hasStatus(Throwable failure, int status) {
        return ALL.stream().anyMatch(connector -> connector.status(failure) == status)
                || (failure.getCause() != null && hasStatus(failure.getCause(), status));
    }

    /** Like {@code instanceof}, for a class that may be absent. */
    static boolean isA(Object value, String className) {
        return Stream.<Class<?>>iterate(value.getClass(), Objects::nonNull, Class::getSuperclass)
                .anyMatch(type -> type.getName().equals(className));
    }

    /** Tells a release that has a public method from an older one. */
    static boolean offers(Class<?> type, String method) {
        return Stream.of(type.getMethods()).map(Method::getName).anyMatch(method::equals);
    }

    /** A new client that is not in Hadoop's cache, so that nobody else uses or closes it. */
    static FileSystem connect(URI uri, Configuration settings) throws IOException {
        Configuration configuration = new Configuration(settings);
        forScheme(uri.getScheme()).ifPresent(connector -> connector.beforeLookup(configuration));
        FileSystem fileSystem = ReflectionUtils.newInstance(classOf(uri.getScheme(), configuration), configuration);
        Optional<Connector> connector = driving(fileSystem);
        connector.ifPresent(found -> requireVisible(found, fileSystem));
        try {
            if (connector.isPresent()) {
                connector.get().beforeStart(uri, configuration);
            }
            fileSystem.initialize(uri, configuration);
        } catch (IOException | RuntimeException e) {
            IOUtils.cleanupWithLogger(null, () -> close(fileSystem, configuration));
            throw e;
        }
        return withoutSideFiles(fileSystem);
    }

    static void disconnect(FileSystem fileSystem) {
        try {
            close(fileSystem, fileSystem.getConf());
        } catch (IOException | RuntimeException e) {
            Log.of(Connectors.class).warn("Could not close the client of {} cleanly", fileSystem.getUri(), e);
        }
    }

    private static void close(FileSystem fileSystem, Configuration configuration) throws IOException {
        Optional<Connector> connector = driving(fileSystem);
        if (connector.isPresent()) {
            connector.get().close(fileSystem, configuration);
        } else {
            fileSystem.close();
        }
    }

    /** Hadoop finds a connector by the configuration's class loader, but our calls are linked by our own. */
    private static void requireVisible(Connector connector, FileSystem fileSystem) {
        Configuration ours = new Configuration(false);
        ours.setClassLoader(Connectors.class.getClassLoader());
        Class<?> visible = ours.getClassByNameOrNull(connector.fileSystemClass());
        if (visible == null || !visible.isInstance(fileSystem)) {
            throw new DeltaLogException(connector.fileSystemClass()
                    + " is in a class loader that deltalog cannot see. Put both on the same class path");
        }
    }

    /** Hadoop does not know every scheme by itself. */
    private static Class<? extends FileSystem> classOf(String scheme, Configuration configuration) throws IOException {
        try {
            return FileSystem.getFileSystemClass(scheme, configuration);
        } catch (UnsupportedFileSystemException e) {
            String usual = forScheme(scheme)
                    .map(Connector::fileSystemClass)
                    .filter(name -> !name.isEmpty())
                    .orElseThrow(() -> e);
            configuration.set("fs." + scheme + ".impl", usual);
            return FileSystem.getFileSystemClass(scheme, configuration);
        }
    }

    /** Turns off Hadoop's {@code .name.crc} files, which become stale when a file is linked or replaced directly. */
    private static FileSystem withoutSideFiles(FileSystem fileSystem) {
        if (fileSystem instanceof ChecksumFileSystem checksummed) {
            if (fileSystem.getClass() == LocalFileSystem.class) {
                return checksummed.getRawFileSystem();
            }
            // A subclass is kept for its overrides.
            fileSystem.setVerifyChecksum(false);
            fileSystem.setWriteChecksum(false);
        }
        return fileSystem;
    }

    /** A store that Hadoop's own interface serves. */
    private record Plain(List<String> schemes, Function<FileSystem, Publisher> publishers) implements Connector {
        @Override
        public Publisher publisher(FileSystem fileSystem, Path file) {
            return publishers.apply(fileSystem);
        }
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
}

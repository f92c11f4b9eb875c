package dev.deltalog.runtime.internal.io;

import dev.deltalog.model.DeltaLogException;
import dev.deltalog.runtime.AtomicStore;
import dev.deltalog.runtime.internal.io.SharedClient.Lease;
import dev.deltalog.runtime.internal.io.Store.Content;
import java.io.FileNotFoundException;
import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.List;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.function.Predicate;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FSDataInputStream;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.FutureDataInputStreamBuilder;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.fs.UnsupportedFileSystemException;
import org.apache.hadoop.util.functional.FutureIO;
import org.jspecify.annotations.Nullable;

/**
 * A store on any Hadoop file system, which needs no closing. It leases a {@link SharedClient} for each call and for each open stream,
 * and finds another with the same settings if that one has closed meanwhile.
 */
final class HadoopStore implements Store {
    private final @Nullable AtomicStore plugged;
    private final HadoopListings listings = new HadoopListings();
    private volatile SharedClient client;

    private HadoopStore(SharedClient client, @Nullable AtomicStore plugged) {
        this.client = client;
        this.plugged = plugged;
    }

    /** Connects at once, so that wrong settings fail here. */
    static Store open(Configuration configuration, Path path, @Nullable AtomicStore plugged) {
        try {
            HadoopStore store = new HadoopStore(SharedClient.of(ClientSettings.of(configuration, path)), plugged);
            try (Lease lease = store.lease()) {
                lease.fileSystem();
            }
            return store;
        } catch (UnsupportedFileSystemException | NoClassDefFoundError e) {
            throw missingConnector(path, e);
        } catch (IOException e) {
            throw IoFailures.cannot("reach the file system of " + path, e);
        } catch (RuntimeException e) {
            throw e.getCause() instanceof ClassNotFoundException
                    ? missingConnector(path, e.getCause())
                    : new DeltaLogException("Cannot set up the file system of " + path + ": " + e, e);
        }
    }

    private static DeltaLogException missingConnector(Path path, Throwable cause) {
        return new DeltaLogException(
                "Cannot open " + path + ": put the Hadoop connector for its scheme on the class path (" + cause + ")",
                cause);
    }

    @Override
    public Path qualify(Path path) {
        try {
            return call(fileSystem -> fileSystem.makeQualified(path));
        } catch (IllegalArgumentException e) {
            throw new DeltaLogException("Cannot open " + path + ": " + e.getMessage(), e);
        } catch (IOException e) {
            throw IoFailures.cannot("reach the file system of " + path, e);
        }
    }

    @Override
    public boolean isRemote() {
        // Plain local disk uses LocalStore. A custom class for local paths may be as slow as a network.
        return true;
    }

    @Override
    public List<StoredFile> list(Path directory, String firstName, Predicate<StoredFile> wanted) throws IOException {
        return call(fileSystem -> listings.list(fileSystem, directory, firstName, wanted));
    }

    @Override
    public boolean listsFromName(Path directory) throws IOException {
        return call(fileSystem -> HadoopListings.listsFromName(fileSystem, directory));
    }

    @Override
    public Optional<StoredFile> stat(Path file) throws IOException {
        try {
            FileStatus status = call(fileSystem -> fileSystem.getFileStatus(file));
            return status.isDirectory() ? Optional.empty() : Optional.of(listings.describe(file.getParent(), status));
        } catch (FileNotFoundException e) {
            return Optional.empty();
        }
    }

    @Override
    public boolean exists(Path path) throws IOException {
        return call(fileSystem -> fileSystem.exists(path));
    }

    @Override
    public InputStream open(Path file) throws IOException {
        return stream(fileSystem -> fileSystem.open(file), LeasedStream::new);
    }

    @Override
    public InputStream open(StoredFile file) throws IOException {
        return stream(fileSystem -> openListed(fileSystem, file, "whole-file, sequential"), LeasedStream::new);
    }

    @Override
    public RandomAccessInput openRandomAccess(StoredFile file) throws IOException {
        return stream(
                fileSystem -> openListed(fileSystem, file, "random"),
                (in, lease) -> new LeasedInput(in, !file.identity().isEmpty(), lease));
    }

    private FSDataInputStream openListed(FileSystem fileSystem, StoredFile file, String readPolicy) throws IOException {
        if (file.identity().isEmpty()) {
            // openFile saves a status request only on object stores, which have entity tags. Elsewhere use open,
            // because a FilterFileSystem passes openFile to the wrapped file system and skips its own open.
            return fileSystem.open(file.path());
        }
        FutureDataInputStreamBuilder opening = fileSystem
                .openFile(file.path())
                .opt("fs.option.openfile.length", Long.toString(file.size()))
                .opt("fs.option.openfile.read.policy", readPolicy);
        return FutureIO.awaitFuture(listings.statusOf(file)
                .map(opening::withFileStatus)
                .orElse(opening)
                .build());
    }

    @Override
    public boolean putIfAbsent(Path file, Content content) throws IOException {
        return call(
                fileSystem -> Connectors.publisher(fileSystem, file, plugged).putIfAbsent(file, content));
    }

    @Override
    public void overwrite(Path file, Content content) throws IOException {
        try (Lease lease = lease()) {
            Connectors.publisher(fileSystemOf(lease), file, plugged).overwrite(file, content);
        }
    }

    @Override
    public <T> T onTree(Path root, boolean toWrite, TreeAccess.Call<T> call) throws IOException {
        return call(fileSystem -> call.on(HadoopTree.at(fileSystem, root)));
    }

    @Override
    public void delete(Path file) throws IOException {
        try (Lease lease = lease()) {
            delete(fileSystemOf(lease), file);
        }
    }

    static void delete(FileSystem fileSystem, Path file) throws IOException {
        if (!fileSystem.delete(file, false) && fileSystem.exists(file)) {
            throw new IOException("The file system would not delete " + file);
        }
    }

    @Override
    public void release() {
        client.forget(this);
    }

    private <T> T call(Call<T> call) throws IOException {
        try (Lease lease = lease()) {
            return call.on(fileSystemOf(lease));
        }
    }

    /** Hands the lease over to what the call opens. */
    private <T> T stream(Call<FSDataInputStream> call, BiFunction<FSDataInputStream, Lease, T> leased)
            throws IOException {
        Lease lease = lease();
        try {
            return leased.apply(call.on(fileSystemOf(lease)), lease);
        } catch (IOException | RuntimeException e) {
            lease.close();
            throw e;
        }
    }

    private Lease lease() throws IOException {
        while (true) {
            SharedClient current = client;
            Optional<Lease> lease = current.lease(this);
            if (lease.isPresent()) {
                return lease.get();
            }
            client = SharedClient.of(current.settings());
        }
    }

    private static FileSystem fileSystemOf(Lease lease) throws IOException {
        try {
            return lease.fileSystem();
        } catch (IOException | RuntimeException e) {
            // As it is, it might pass for a missing or a damaged file.
            throw new IOException("could not connect again: " + e, e);
        }
    }

    private interface Call<T> {
        T on(FileSystem fileSystem) throws IOException;
    }

    private static final class LeasedStream extends FilterInputStream {
        private final Lease lease;

        LeasedStream(InputStream in, Lease lease) {
            super(in);
            this.lease = lease;
        }

        @Override
        public void close() throws IOException {
            try (lease) {
                super.close();
            }
        }
    }

    /**
     * @param seeks whether to avoid a positioned read. On an object store that is a seek there and a seek back, and
     *     S3A's default stream closes when a read fails, so that the seek back hides the failure.
     */
    private record LeasedInput(FSDataInputStream in, boolean seeks, Lease lease) implements RandomAccessInput {
        @Override
        public void readFully(long position, byte[] buffer, int offset, int length) throws IOException {
            if (seeks) {
                in.seek(position);
                in.readFully(buffer, offset, length);
            } else {
                in.readFully(position, buffer, offset, length);
            }
        }

        @Override
        public void close() throws IOException {
            try (lease) {
                in.close();
            }
        }
    }
}

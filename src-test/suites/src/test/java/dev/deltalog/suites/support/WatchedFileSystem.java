package dev.deltalog.suites.support;

import dev.deltalog.runtime.DeltaLog;
import java.io.IOException;
import java.net.URI;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Predicate;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FSDataInputStream;
import org.apache.hadoop.fs.FSInputStream;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.fs.RawLocalFileSystem;

/** Local disk under the scheme "watched". It records what is opened and listed, counts open files, and fails on cue. */
public final class WatchedFileSystem extends RawLocalFileSystem {
    private static final String SCHEME = "watched";
    private static final Map<String, Watch> WATCHES = new ConcurrentHashMap<>();

    /** One table's view of the file system. */
    public static final class Watch {
        public final List<String> opened = new CopyOnWriteArrayList<>();
        public final AtomicInteger listings = new AtomicInteger();
        public final Set<Thread> readers = ConcurrentHashMap.newKeySet();
        public final AtomicInteger openFiles = new AtomicInteger();

        /** Reading a file with such a name fails. */
        public volatile Predicate<String> unreadable = name -> false;

        /** The next listing misses the file of this name, as one beside a writer can. */
        public volatile String missedOnce = "";

        public final Configuration configuration = new Configuration(Logs.CONFIGURATION);
        public final Path root;

        private Watch(String id, java.nio.file.Path table) {
            root = new Path(SCHEME, id, table.toString());
            configuration.setClass("fs." + SCHEME + ".impl", WatchedFileSystem.class, RawLocalFileSystem.class);
        }

        public DeltaLog log() {
            return DeltaLog.forTable(configuration, root);
        }

        public void reset() {
            opened.clear();
            listings.set(0);
        }

        private void check(Path file) throws IOException {
            if (unreadable.test(file.getName())) {
                throw new IOException("connection reset");
            }
        }
    }

    // Null while the superclass is being constructed.
    private URI uri;
    private Watch watch;

    public static Watch watch(java.nio.file.Path table) {
        return WATCHES.computeIfAbsent("w" + UUID.randomUUID(), id -> new Watch(id, table));
    }

    @Override
    public void initialize(URI name, Configuration configuration) throws IOException {
        super.initialize(name, configuration);
        uri = URI.create(SCHEME + "://" + name.getAuthority());
        watch = WATCHES.get(name.getAuthority());
    }

    @Override
    public URI getUri() {
        return uri == null ? super.getUri() : uri;
    }

    @Override
    public String getScheme() {
        return SCHEME;
    }

    @Override
    public FileStatus[] listStatus(Path directory) throws IOException {
        watch.listings.incrementAndGet();
        String missed = watch.missedOnce;
        watch.missedOnce = "";
        return Arrays.stream(super.listStatus(directory))
                .filter(status -> !status.getPath().getName().equals(missed))
                .toArray(FileStatus[]::new);
    }

    @Override
    public boolean exists(Path path) throws IOException {
        watch.check(path.isRoot() ? path : path.getParent());
        return super.exists(path);
    }

    @Override
    public FSDataInputStream open(Path file, int bufferSize) throws IOException {
        watch.opened.add(file.getName());
        watch.readers.add(Thread.currentThread());
        return new FSDataInputStream(new WatchedInput(file, super.open(file, bufferSize)));
    }

    private final class WatchedInput extends FSInputStream {
        private final Path file;
        private final FSDataInputStream in;
        private boolean closed;

        WatchedInput(Path file, FSDataInputStream in) {
            this.file = file;
            this.in = in;
            watch.openFiles.incrementAndGet();
        }

        @Override
        public int read() throws IOException {
            watch.check(file);
            return in.read();
        }

        @Override
        public int read(byte[] buffer, int offset, int length) throws IOException {
            watch.check(file);
            return in.read(buffer, offset, length);
        }

        @Override
        public void seek(long position) throws IOException {
            in.seek(position);
        }

        @Override
        public long getPos() throws IOException {
            return in.getPos();
        }

        @Override
        public boolean seekToNewSource(long position) {
            return false;
        }

        @Override
        public void close() throws IOException {
            if (!closed) {
                closed = true;
                watch.openFiles.decrementAndGet();
            }
            in.close();
        }
    }
}

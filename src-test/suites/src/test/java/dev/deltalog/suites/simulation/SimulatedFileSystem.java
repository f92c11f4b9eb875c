package dev.deltalog.suites.simulation;

import dev.deltalog.runtime.AtomicStore;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.net.URI;
import java.util.Map;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FSDataInputStream;
import org.apache.hadoop.fs.FSDataOutputStream;
import org.apache.hadoop.fs.FSInputStream;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.fs.permission.FsPermission;
import org.apache.hadoop.util.Progressable;

/** Hands each of the library's store calls to the {@link Actor} of the calling thread. Files are made only by {@link #ATOMIC}. */
public final class SimulatedFileSystem extends FileSystem {
    static final String PREFIX = "sim://lake";
    static final Configuration CONFIGURATION = new Configuration(false);

    static final AtomicStore ATOMIC = (fileSystem, file, content) -> {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        content.writeTo(bytes);
        return Actor.current().putIfAbsent(nameOf(file), bytes.toByteArray());
    };

    private static final URI ROOT = URI.create(PREFIX);

    static {
        CONFIGURATION.setClass("fs.sim.impl", SimulatedFileSystem.class, FileSystem.class);
    }

    private static String nameOf(Path path) {
        return path.toUri().getPath();
    }

    private static FileStatus status(Path path, MemoryStore.Entry entry) {
        return new FileStatus(
                entry.isDirectory() ? 0 : entry.content().length, entry.isDirectory(), 1, 1, entry.modified(), path);
    }

    @Override
    public URI getUri() {
        return ROOT;
    }

    @Override
    public FileStatus getFileStatus(Path path) throws IOException {
        return status(path, Actor.current().lookUp("stat", nameOf(path)));
    }

    @Override
    public FSDataInputStream open(Path path, int bufferSize) throws IOException {
        return new FSDataInputStream(
                new Input(Actor.current().lookUp("open", nameOf(path)).content()));
    }

    @Override
    public FileStatus[] listStatus(Path directory) throws IOException {
        return Actor.current().list(nameOf(directory)).stream()
                .map(SimulatedFileSystem::listed)
                .toArray(FileStatus[]::new);
    }

    private static FileStatus listed(Map.Entry<String, MemoryStore.Entry> child) {
        return status(new Path(ROOT.getScheme(), ROOT.getAuthority(), child.getKey()), child.getValue());
    }

    @Override
    public boolean delete(Path path, boolean recursive) throws IOException {
        return Actor.current().delete(nameOf(path));
    }

    @Override
    public Path getWorkingDirectory() {
        return new Path(PREFIX + "/");
    }

    @Override
    public void setWorkingDirectory(Path directory) {
        throw new UnsupportedOperationException();
    }

    @Override
    public FSDataOutputStream create(
            Path path,
            FsPermission permission,
            boolean overwrite,
            int bufferSize,
            short replication,
            long blockSize,
            Progressable progress) {
        throw new UnsupportedOperationException();
    }

    @Override
    public FSDataOutputStream append(Path path, int bufferSize, Progressable progress) {
        throw new UnsupportedOperationException();
    }

    @Override
    public boolean rename(Path from, Path to) {
        throw new UnsupportedOperationException();
    }

    @Override
    public boolean mkdirs(Path path, FsPermission permission) {
        throw new UnsupportedOperationException();
    }

    private static final class Input extends FSInputStream {
        private final long length;
        private final ByteArrayInputStream bytes;

        Input(byte[] content) {
            this.length = content.length;
            this.bytes = new ByteArrayInputStream(content);
        }

        @Override
        public void seek(long position) throws IOException {
            bytes.reset();
            bytes.skipNBytes(position);
        }

        @Override
        public long getPos() {
            return length - bytes.available();
        }

        @Override
        public boolean seekToNewSource(long position) {
            return false;
        }

        @Override
        public int read() {
            return bytes.read();
        }

        @Override
        public int read(byte[] buffer, int offset, int count) {
            return bytes.read(buffer, offset, count);
        }
    }
}

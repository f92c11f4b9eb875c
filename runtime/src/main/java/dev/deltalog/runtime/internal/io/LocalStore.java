package dev.deltalog.runtime.internal.io;

import dev.deltalog.runtime.internal.io.Store.Content;
import java.io.File;
import java.io.FileInputStream;
import java.io.FileNotFoundException;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.RandomAccessFile;
import java.net.URI;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.NoSuchFileException;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import java.util.function.Predicate;
import org.apache.hadoop.fs.Path;
import org.jspecify.annotations.Nullable;

/**
 * A store on local disk that uses only the JDK, because Hadoop's local file system is slow to load and to list. It uses
 * java.io streams, because an interrupt would close a channel.
 */
final class LocalStore implements Store {
    private final DirectoryNames names;
    private final LocalPublisher publisher = new LocalPublisher();

    LocalStore() {
        this(DirectoryNames.LONG_DIRECTORY);
    }

    LocalStore(int longDirectory) {
        names = new DirectoryNames(longDirectory);
    }

    @Override
    public Path qualify(Path path) {
        return path.makeQualified(
                URI.create("file:///"), new Path(new File("").getAbsoluteFile().toURI()));
    }

    @Override
    public boolean isRemote() {
        return false;
    }

    @Override
    public boolean listsFromName(Path directory) {
        // Every name is read, but most of the cost is in the attributes.
        return true;
    }

    @Override
    public List<StoredFile> list(Path directory, String firstName, Predicate<StoredFile> wanted) throws IOException {
        File folder = local(directory);
        BasicFileAttributes own = attributes(folder);
        if (own == null || !own.isDirectory()) {
            throw new FileNotFoundException(folder + " is not a directory");
        }
        List<StoredFile> files = new ArrayList<>();
        for (String name : names.from(folder.toPath(), firstName)) {
            BasicFileAttributes attributes = attributes(new File(folder, name));
            if (attributes != null && attributes.isRegularFile()) {
                StoredFile file = describe(directory, name, attributes);
                if (!wanted.test(file)) {
                    break;
                }
                files.add(file);
            }
        }
        return files;
    }

    @Override
    public boolean keepsNames(Path directory) {
        File folder = local(directory);
        return isSpellable(folder) && names.areKept(folder.toPath());
    }

    @Override
    public void forgetNames() {
        names.forget();
    }

    @Override
    public Optional<StoredFile> stat(Path file) throws IOException {
        // A listing passes over such a name, but here that would pass for "not found".
        if (!isSpellable(local(file))) {
            throw unspellable(local(file));
        }
        BasicFileAttributes attributes = attributes(local(file));
        return attributes != null && attributes.isRegularFile()
                ? Optional.of(describe(file.getParent(), file.getName(), attributes))
                : Optional.empty();
    }

    @Override
    public boolean exists(Path path) throws IOException {
        return attributes(local(path)) != null;
    }

    @Override
    public InputStream open(Path file) throws IOException {
        return open(local(file));
    }

    @Override
    public InputStream open(StoredFile file) throws IOException {
        return open(local(file));
    }

    private static InputStream open(File file) throws IOException {
        try {
            return new FileInputStream(file);
        } catch (FileNotFoundException e) {
            throw whyNotOpened(file, e);
        }
    }

    @Override
    public RandomAccessInput openRandomAccess(StoredFile file) throws IOException {
        try {
            return new Input(new RandomAccessFile(local(file), "r"));
        } catch (FileNotFoundException e) {
            throw whyNotOpened(local(file), e);
        }
    }

    /**
     * Finds the real cause. java.io also reports a denied permission or too many open files as a missing file, and
     * callers ignore some missing files.
     */
    private static IOException whyNotOpened(File file, FileNotFoundException failure) throws IOException {
        return attributes(file) == null ? failure : new IOException(failure.getMessage(), failure);
    }

    @Override
    public boolean putIfAbsent(Path file, Content content) throws IOException {
        return publisher.putIfAbsent(file, content);
    }

    @Override
    public void overwrite(Path file, Content content) throws IOException {
        publisher.overwrite(file, content);
    }

    @Override
    public <T> T onTree(Path root, boolean toWrite, TreeAccess.Call<T> call) throws IOException {
        return call.on(LocalTree.at(root));
    }

    @Override
    public void delete(Path file) throws IOException {
        Files.deleteIfExists(local(file).toPath());
        LinkPublisher.deleteHadoopChecksum(local(file).toPath());
    }

    private static @Nullable BasicFileAttributes attributes(File file) throws IOException {
        try {
            return Files.readAttributes(file.toPath(), BasicFileAttributes.class);
        } catch (NoSuchFileException e) {
            return null;
        } catch (InvalidPathException e) {
            if (file.getParentFile() != null && isSpellable(file.getParentFile())) {
                return null; // A stranger's name that the platform's encoding cannot spell.
            }
            throw unspellable(file);
        } catch (FileSystemException e) {
            if (isBelowPlainFile(file)) {
                return null;
            }
            throw e;
        }
    }

    private static IOException unspellable(File file) {
        return new IOException("This platform's file name encoding cannot spell " + file);
    }

    private static boolean isSpellable(File file) {
        try {
            return file.toPath().getNameCount() >= 0;
        } catch (InvalidPathException e) {
            return false;
        }
    }

    private static boolean isBelowPlainFile(File file) {
        File parent = file.getParentFile();
        return parent != null && (parent.isFile() || isBelowPlainFile(parent));
    }

    private static StoredFile describe(Path directory, String name, BasicFileAttributes attributes) {
        // An inode number alone is reused as soon as its file is deleted.
        long nanos = attributes.lastModifiedTime().to(TimeUnit.NANOSECONDS);
        String identity = Long.toHexString(nanos * 31 + Objects.hashCode(attributes.fileKey()));
        return new StoredFile(
                directory,
                name,
                attributes.size(),
                attributes.lastModifiedTime().toMillis(),
                identity);
    }

    static File local(Path path) {
        return new File(path.toUri().getPath());
    }

    private static File local(StoredFile file) {
        return new File(local(file.directory()), file.name());
    }

    private record Input(RandomAccessFile file) implements RandomAccessInput {
        @Override
        public void readFully(long position, byte[] buffer, int offset, int length) throws IOException {
            file.seek(position);
            file.readFully(buffer, offset, length);
        }

        @Override
        public void close() throws IOException {
            file.close();
        }
    }

    private final class LocalPublisher extends LinkPublisher {
        @Override
        <T> T change(List<java.nio.file.Path> files, DirectoryNames.Change<T> change) throws IOException {
            return names.change(files, change);
        }

        @Override
        void write(Path temporary, Content content) throws IOException {
            File file = local(temporary);
            Files.createDirectories(file.getParentFile().getCanonicalFile().toPath());
            try (FileOutputStream out = change(List.of(file.toPath()), () -> new FileOutputStream(file))) {
                Publisher.writeBuffered(content, out);
                out.getFD().sync();
            }
        }
    }
}

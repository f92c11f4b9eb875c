package dev.deltalog.runtime.internal.io;

import dev.deltalog.runtime.internal.io.TreeEntry.Kind;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import org.apache.hadoop.fs.BulkDelete;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.fs.RemoteIterator;
import org.apache.hadoop.util.functional.CallableRaisingIOE;
import org.jspecify.annotations.Nullable;

/**
 * A tree on any Hadoop file system.
 *
 * @param disk the same tree, if it is on local disk. Hadoop's local file systems follow links without saying so.
 */
record HadoopTree(
        FileSystem fileSystem, Path root, @Nullable LocalTree disk) implements TreeAccess {
    /** They came with Hadoop 3.4.1. */
    private static final boolean HAS_BULK_DELETES = Connectors.offers(FileSystem.class, "createBulkDelete");

    static HadoopTree at(FileSystem fileSystem, Path root) throws IOException {
        boolean local = "file".equals(fileSystem.getUri().getScheme());
        return new HadoopTree(fileSystem, fileSystem.makeQualified(root), local ? LocalTree.at(root) : null);
    }

    @Override
    public void list(String directory, Consumer<TreeEntry> visitor) throws IOException {
        show(directory, () -> fileSystem.listStatusIterator(locate(directory)), visitor);
    }

    @Override
    public boolean listsDeep() {
        return Connectors.driving(fileSystem).filter(Connector::listsDeep).isPresent();
    }

    @Override
    public void listDeep(String directory, Consumer<TreeEntry> visitor) throws IOException {
        show(directory, () -> fileSystem.listFiles(locate(directory), true), visitor);
    }

    private void show(
            String directory,
            CallableRaisingIOE<RemoteIterator<? extends FileStatus>> listing,
            Consumer<TreeEntry> visitor)
            throws IOException {
        boolean started = false;
        try {
            for (RemoteIterator<? extends FileStatus> found = listing.apply(); found.hasNext(); started = true) {
                FileStatus status = found.next();
                String path = pathOf(status.getPath());
                if (path.equals(directory)) {
                    throw new IOException("it is not a directory");
                }
                visitor.accept(describe(path, status));
            }
        } catch (FileNotFoundException e) {
            // A listing that breaks off must not pass for a whole one.
            if (started) {
                throw e;
            }
        }
    }

    @Override
    public Optional<TreeEntry> entry(String path) throws IOException {
        try {
            return Optional.of(describe(
                    path,
                    disk == null
                            ? fileSystem.getFileLinkStatus(locate(path))
                            : fileSystem.getFileStatus(locate(path))));
        } catch (FileNotFoundException e) {
            return Optional.empty();
        }
    }

    private TreeEntry describe(String path, FileStatus status) throws IOException {
        Optional<TreeEntry> onDisk = disk == null ? Optional.empty() : disk.entry(path);
        if (onDisk.isPresent()
                && (onDisk.get().kind() == Kind.LINK || onDisk.get().kind() == Kind.OTHER)) {
            return onDisk.get();
        }
        if (status.isSymlink()) {
            return TreeEntry.of(path, Kind.LINK);
        }
        return status.isDirectory()
                ? TreeEntry.of(path, Kind.DIRECTORY)
                : new TreeEntry(path, Kind.FILE, status.getLen(), status.getModificationTime());
    }

    @Override
    public boolean hasLinks() {
        return disk != null || (FileSystem.areSymlinksEnabled() && fileSystem.supportsSymlinks());
    }

    @Override
    public Optional<String> target(String link) throws IOException {
        if (disk != null) {
            return disk.target(link);
        }
        try {
            Path target = fileSystem.resolvePath(locate(link));
            return (target + "/").startsWith(root + (root.isRoot() ? "" : "/"))
                    ? Optional.of(pathOf(target))
                    : Optional.empty();
        } catch (FileNotFoundException e) {
            return Optional.empty();
        }
    }

    @Override
    public int deletesAtOnce() throws IOException {
        if (!HAS_BULK_DELETES) {
            return 1;
        }
        try (BulkDelete bulk = fileSystem.createBulkDelete(root)) {
            return bulk.pageSize();
        }
    }

    @Override
    public Map<String, String> delete(List<String> files) throws IOException {
        List<Path> paths = files.stream().map(this::locate).toList();
        Map<String, String> failures = new HashMap<>();
        if (paths.size() == 1) {
            HadoopStore.delete(fileSystem, paths.get(0));
            return failures;
        }
        try (BulkDelete bulk = fileSystem.createBulkDelete(root)) {
            for (Map.Entry<Path, String> failure : bulk.bulkDelete(paths)) {
                failures.put(pathOf(failure.getKey()), String.valueOf(failure.getValue()));
            }
        }
        return failures;
    }

    @Override
    public boolean deleteEmptyDirectory(String directory) throws IOException {
        // An object store may have a file of the same name, which the call would delete instead.
        return entry(directory).filter(found -> found.kind() == Kind.DIRECTORY).isPresent()
                && fileSystem.delete(locate(directory), false);
    }

    private Path locate(String path) {
        return TreeEntry.locate(root, path);
    }

    private String pathOf(Path location) throws IOException {
        String prefix = root.isRoot() ? "/" : root.toUri().getPath() + "/";
        String path = location.toUri().getPath();
        if (!(path + "/").startsWith(prefix)) {
            throw new IOException("the file system gave " + location + ", which is not below " + root);
        }
        return path.substring(Math.min(prefix.length(), path.length()));
    }
}

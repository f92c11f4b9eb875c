package dev.deltalog.runtime.internal.io;

import java.io.FileNotFoundException;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.WeakHashMap;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.apache.hadoop.fs.EtagSource;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;

/** Describes the files of a Hadoop file system, and keeps what the connector said of them for when they are opened. */
final class HadoopListings {
    private static final String FROM_NAME_SETTING = "deltalog.listFromName";

    // An entry lasts as long as somebody holds its file.
    private final Map<StoredFile, FileStatus> statuses = Collections.synchronizedMap(new WeakHashMap<>());

    /** See {@link Store#listsFromName}. */
    static boolean listsFromName(FileSystem fileSystem, Path directory) throws IOException {
        return lister(fileSystem, directory).isPresent();
    }

    /** See {@link Store#list(Path, String, Predicate)}. */
    List<StoredFile> list(FileSystem fileSystem, Path directory, String firstName, Predicate<StoredFile> wanted)
            throws IOException {
        Path qualified = fileSystem.makeQualified(directory);
        Optional<OrderedLister> lister = lister(fileSystem, qualified);
        if (lister.isPresent()) {
            List<StoredFile> files = new ArrayList<>();
            if (lister.get().list(qualified, firstName, collector(directory, firstName, wanted, files))) {
                return files;
            }
        }
        FileStatus[] whole = fileSystem.listStatus(directory);
        if (whole.length == 1 && whole[0].isFile() && whole[0].getPath().depth() == qualified.depth()) {
            throw new FileNotFoundException(directory + " is not a directory");
        }
        return Stream.of(whole)
                .filter(status -> isFileFrom(firstName, status))
                .map(status -> describe(directory, status))
                .sorted(Comparator.comparing(StoredFile::name))
                .takeWhile(wanted)
                .toList();
    }

    StoredFile describe(Path directory, FileStatus status) {
        String tag = status instanceof EtagSource source ? source.getEtag() : null;
        String name = status.getPath().getName();
        StoredFile file =
                new StoredFile(directory, name, status.getLen(), status.getModificationTime(), tag == null ? "" : tag);
        if (tag != null) {
            // A put alone would keep an earlier, equal key, and the entry would go when that one does.
            statuses.remove(file);
            statuses.put(file, status);
        }
        return file;
    }

    /** The connector's own status of a file. S3A and ABFS ask the store again unless they are given just that. */
    Optional<FileStatus> statusOf(StoredFile file) {
        return Optional.ofNullable(statuses.get(file));
    }

    private static Optional<OrderedLister> lister(FileSystem fileSystem, Path directory) throws IOException {
        Optional<Connector> connector = Connectors.driving(fileSystem)
                .filter(found -> fileSystem.getConf().getBoolean(FROM_NAME_SETTING, true))
                // A subclass that has its own listStatus may hide or add files, so it is not bypassed.
                .filter(found -> ownerOfListStatus(fileSystem).equals(found.fileSystemClass()));
        return connector.isPresent() ? connector.get().lister(fileSystem, directory) : Optional.empty();
    }

    private static String ownerOfListStatus(FileSystem fileSystem) {
        try {
            return fileSystem
                    .getClass()
                    .getMethod("listStatus", Path.class)
                    .getDeclaringClass()
                    .getName();
        } catch (NoSuchMethodException e) {
            throw new LinkageError("Every file system has listStatus", e);
        }
    }

    private Predicate<FileStatus> collector(
            Path directory, String firstName, Predicate<StoredFile> wanted, List<StoredFile> files) {
        return status -> {
            if (!isFileFrom(firstName, status)) {
                return true;
            }
            StoredFile file = describe(directory, status);
            return wanted.test(file) && files.add(file);
        };
    }

    private static boolean isFileFrom(String firstName, FileStatus status) {
        return !status.isDirectory() && status.getPath().getName().compareTo(firstName) >= 0;
    }
}

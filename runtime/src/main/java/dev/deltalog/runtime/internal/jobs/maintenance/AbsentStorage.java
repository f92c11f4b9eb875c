package dev.deltalog.runtime.internal.jobs.maintenance;

import dev.deltalog.model.AddFile;
import dev.deltalog.runtime.internal.io.FileTree;
import dev.deltalog.runtime.internal.io.TreeEntry;
import dev.deltalog.runtime.internal.log.TableContext;
import dev.deltalog.runtime.internal.protocol.FileActionList;
import java.util.HashSet;
import java.util.Optional;
import java.util.Set;
import org.apache.hadoop.fs.Path;
import org.jspecify.annotations.Nullable;

/** Finds signs that missing files are not lost, but on a disk that is not mounted or in a directory that was moved. */
final class AbsentStorage {
    private static final String ADVICE = ". A disk may not be mounted, or the files may have been moved.";

    private AbsentStorage() {}

    /** The first sign, as sentences. */
    static Optional<String> sign(TableContext table, FileActionList<AddFile> missing, long liveFiles) {
        if (!missing.isEmpty() && missing.size() == liveFiles) {
            return Optional.of("Every data file of the table is missing" + ADVICE);
        }
        Set<Path> seen = new HashSet<>();
        for (AddFile add : missing) {
            Path file = table.locate(add.getPath());
            // A mount point stays behind as an empty directory.
            boolean isEmptied = seen.add(file.getParent())
                    && leavesTable(table, file.getParent())
                    && table.storageOf(file).list(file.getParent(), "").isEmpty();
            if (isEmptied) {
                return Optional.of("The directory " + file.getParent()
                        + ", which lies outside the table or behind a link, is gone or empty" + ADVICE);
            }
            if (isLink(table, file)) {
                return Optional.of("The target of the link " + file + " is gone" + ADVICE);
            }
        }
        return Optional.empty();
    }

    private static boolean leavesTable(TableContext table, @Nullable Path directory) {
        return directory == null
                || (!directory.equals(table.root())
                        && (isLink(table, directory) || leavesTable(table, directory.getParent())));
    }

    private static boolean isLink(TableContext table, Path path) {
        FileTree disk = new FileTree(table.storageOf(path), table.workers(), new Path(path, "/"));
        return !disk.storage().isRemote()
                && !path.isRoot()
                && disk.entry(path.toUri().getPath().substring(1))
                        .filter(entry -> entry.kind() == TreeEntry.Kind.LINK)
                        .isPresent();
    }
}

package dev.deltalog.runtime.internal.log;

import dev.deltalog.runtime.StorageException;
import dev.deltalog.runtime.files.FileNames;
import dev.deltalog.runtime.internal.io.Storage;
import java.util.Optional;
import java.util.Set;
import org.apache.hadoop.fs.Path;

/** Finds the root directory of a table from a path that a user gave. */
public final class TableRoots {
    public static final String LOG_DIRECTORY = "_delta_log";
    private static final Set<String> INNER_DIRECTORIES = Set.of(LOG_DIRECTORY, "_samples");

    private TableRoots() {}

    /** Returns the qualified root of a table. The path may name either the root or its {@code _delta_log}. */
    public static Path of(Storage storage, Path path) {
        Path qualified = storage.qualify(path);
        boolean namesLog =
                qualified.getName().equals(LOG_DIRECTORY) && !storage.exists(FileNames.logDirPath(qualified));
        return namesLog ? qualified.getParent() : qualified;
    }

    /** The nearest directory at or above the path that has a log directory. */
    public static Optional<Path> above(Storage storage, Path path) {
        Path start = path.isAbsolute() ? path : storage.qualify(path);
        StorageException failureAtStart = null;
        for (Path current = start; current != null; current = current.getParent()) {
            try {
                if (storage.exists(FileNames.logDirPath(current))) {
                    return Optional.of(current);
                }
            } catch (StorageException e) {
                if (!current.equals(start)) {
                    // Many users may not read the top of their bucket, and that says nothing about their own path.
                    break;
                }
                failureAtStart = e;
            }
            if (INNER_DIRECTORIES.contains(current.getName())) {
                return Optional.of(current.getParent());
            }
        }
        if (failureAtStart != null) {
            throw failureAtStart;
        }
        return Optional.empty();
    }
}

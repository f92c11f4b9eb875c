package dev.deltalog.runtime.internal.txn;

import dev.deltalog.model.AddFile;
import dev.deltalog.model.DeletionVectorDescriptor;
import dev.deltalog.runtime.internal.paths.CanonicalPaths;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The live files at those paths of a snapshot that somebody has looked at. They are kept without their statistics. */
public final class KnownFiles {
    private final Map<String, List<AddFile>> byPath = new HashMap<>();
    private final String defaultFileSystem;

    KnownFiles(String defaultFileSystem) {
        this.defaultFileSystem = defaultFileSystem;
    }

    /** Whether two actions for one path are about the same logical file. */
    public static boolean hasVector(AddFile file, Optional<DeletionVectorDescriptor> vector) {
        return file.getDeletionVector()
                .map(DeletionVectorDescriptor::uniqueId)
                .equals(vector.map(DeletionVectorDescriptor::uniqueId));
    }

    /** The live files at a path, or null if nobody has looked. There is one at most, unless a writer erred. */
    public @Nullable List<AddFile> at(String loggedPath) {
        return byPath.isEmpty() ? null : byPath.get(CanonicalPaths.of(loggedPath, defaultFileSystem));
    }

    void put(String loggedPath, List<AddFile> files) {
        byPath.put(
                CanonicalPaths.of(loggedPath, defaultFileSystem),
                files.stream().map(file -> file.withStats(Optional.empty())).toList());
    }

    /** A concurrent commit has touched the path. */
    public void forget(String loggedPath) {
        if (!byPath.isEmpty()) {
            byPath.remove(CanonicalPaths.of(loggedPath, defaultFileSystem));
        }
    }
}

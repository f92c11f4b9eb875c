package dev.deltalog.runtime.internal.checksum;

import dev.deltalog.model.FileAction;
import dev.deltalog.runtime.internal.paths.CanonicalPaths;
import dev.deltalog.runtime.internal.paths.FileKey;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What has been established about some paths in a snapshot. A path is live once at most, unless a writer erred. */
public final class KnownFiles {
    private final Map<String, List<LiveFile>> byPath = new HashMap<>();
    private final String defaultFileSystem;

    public KnownFiles(String defaultFileSystem) {
        this.defaultFileSystem = defaultFileSystem;
    }

    FileKey key(FileAction file) {
        return FileKey.of(file, defaultFileSystem);
    }

    /** The live files at a path, or null if nobody has looked. */
    public @Nullable List<LiveFile> at(String loggedPath) {
        return byPath.isEmpty() ? null : byPath.get(CanonicalPaths.of(loggedPath, defaultFileSystem));
    }

    public void put(String loggedPath, List<LiveFile> files) {
        byPath.put(CanonicalPaths.of(loggedPath, defaultFileSystem), files);
    }

    /** A later commit touched the path. */
    public void forget(String loggedPath) {
        if (!byPath.isEmpty()) {
            byPath.remove(CanonicalPaths.of(loggedPath, defaultFileSystem));
        }
    }
}

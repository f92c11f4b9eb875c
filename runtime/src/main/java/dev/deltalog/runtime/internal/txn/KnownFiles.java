package dev.deltalog.runtime.internal.txn;

import dev.deltalog.model.AddFile;
import dev.deltalog.model.internal.StatsField;
import dev.deltalog.runtime.internal.paths.CanonicalPaths;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The live files at those paths of a snapshot that somebody has looked at. Of their statistics, only the record count is kept. */
public final class KnownFiles {
    private final Map<String, List<AddFile>> byPath = new HashMap<>();
    private final String defaultFileSystem;

    KnownFiles(String defaultFileSystem) {
        this.defaultFileSystem = defaultFileSystem;
    }

    /** The live files at a path, or null if nobody has looked. There is one at most, unless a writer erred. */
    public @Nullable List<AddFile> at(String loggedPath) {
        return byPath.isEmpty() ? null : byPath.get(CanonicalPaths.of(loggedPath, defaultFileSystem));
    }

    void put(String loggedPath, List<AddFile> files) {
        byPath.put(
                CanonicalPaths.of(loggedPath, defaultFileSystem),
                files.stream()
                        .map(file -> file.withStats(file.numPhysicalRecords()
                                .map(rows -> "{\"" + StatsField.NUM_RECORDS.wireName() + "\":" + rows + "}")))
                        .toList());
    }

    /** A concurrent commit has touched the path. */
    public void forget(String loggedPath) {
        if (!byPath.isEmpty()) {
            byPath.remove(CanonicalPaths.of(loggedPath, defaultFileSystem));
        }
    }
}

package dev.deltalog.runtime;

import dev.deltalog.model.FileAction;
import dev.deltalog.runtime.internal.paths.LogPaths;
import org.apache.hadoop.fs.Path;

/** Converts between the path in a file action, which is a percent-encoded URI, and the file's real location. */
public final class FileLocations {
    private FileLocations() {}

    /** Where the action's file is, for a table at the given root. */
    public static Path resolve(Path root, FileAction file) {
        return resolve(root, file.getPath());
    }

    /**
     * Where a logged path points. It is decoded exactly once, and {@code +} stays {@code +}. An absolute path ignores
     * the root; if it has no scheme, neither has the result, which Hadoop then looks for on the default file system.
     */
    public static Path resolve(Path root, String loggedPath) {
        return LogPaths.resolve(root, loggedPath);
    }

    /**
     * The path to log for a new file: relative if the file is under the root, and otherwise absolute. A location that
     * is relative already is taken to be under the root. To remove a file, use its add's own path instead.
     */
    public static String toLogPath(Path root, Path location) {
        return LogPaths.encode(root, location);
    }
}

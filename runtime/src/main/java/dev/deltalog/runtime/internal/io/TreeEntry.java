package dev.deltalog.runtime.internal.io;

import java.util.Optional;
import java.util.regex.Matcher;
import org.apache.hadoop.fs.Path;

/**
 * Something below the root of a {@link FileTree}.
 *
 * @param path from the root, with slashes and not escaped
 * @param size 0 for anything but a file, and likewise {@code modificationTime}
 */
public record TreeEntry(String path, Kind kind, long size, long modificationTime) {
    /** What is at a path. */
    public enum Kind {
        FILE,
        DIRECTORY,
        /** A symbolic link, wherever it leads. */
        LINK,
        /** A device or a pipe, or something whose name this platform's encoding cannot spell. */
        OTHER
    }

    static TreeEntry of(String path, Kind kind) {
        return new TreeEntry(path, kind, 0, 0);
    }

    public String name() {
        return nameOf(path);
    }

    /** The path of the directory that holds this. The root's is empty. */
    public String parent() {
        return parentOf(path);
    }

    /** The path that this file was to get, if it is the temporary one of a write. */
    public Optional<String> temporaryOf() {
        return temporaryOf(path);
    }

    public static Optional<String> temporaryOf(String path) {
        Matcher name = Publisher.TEMPORARY.matcher(nameOf(path));
        return name.matches() ? Optional.of(join(parentOf(path), name.group(1))) : Optional.empty();
    }

    /** This file, in the form that opens it. */
    public StoredFile toStoredFile(Path root) {
        return new StoredFile(locate(root, parent()), name(), size, modificationTime, "");
    }

    public static String nameOf(String path) {
        return path.substring(path.lastIndexOf('/') + 1);
    }

    public static String parentOf(String path) {
        return path.substring(0, Math.max(0, path.lastIndexOf('/')));
    }

    public static String join(String directory, String name) {
        return directory.isEmpty() ? name : directory + "/" + name;
    }

    public static Path locate(Path root, String path) {
        // The three-part form keeps a colon in a name from being read as a scheme.
        return path.isEmpty() ? root : new Path(root, new Path(null, null, "./" + path));
    }
}

package dev.deltalog.runtime.internal.paths;

import dev.deltalog.model.FileAction;
import dev.deltalog.model.internal.PercentCoding;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Locale;
import java.util.Optional;
import org.apache.hadoop.conf.Configuration;

/**
 * Makes the keys by which two actions for one file match, even if they spell its path differently. A key is only compared. It is
 * never shown or written.
 *
 * @param defaultFileSystem the URI against which a logged path like {@code /t/a} is qualified
 */
public record FileKeys(String defaultFileSystem) {
    public static final FileKeys LOCAL = new FileKeys("file:///");

    public static FileKeys from(Configuration configuration) {
        return new FileKeys(configuration.getTrimmed("fs.defaultFS", LOCAL.defaultFileSystem));
    }

    public FileKey of(FileAction action) {
        return FileKey.create(canonical(action.getPath()), FileKey.vectorOf(action));
    }

    /** The key of the file at a logged path that has no deletion vector. */
    public FileKey ofPath(String logged) {
        return FileKey.create(canonical(logged), Optional.empty());
    }

    /** Decodes the path once and normalises it. An absolute path always gets a scheme and an authority. */
    public String canonical(String logged) {
        PathParts parts = PathParts.of(logged);
        String path = normalize(PercentCoding.decode(parts.path()));
        if (!parts.isAbsolute()) {
            return path;
        }
        PathParts origin = parts.scheme().isEmpty() ? PathParts.of(defaultFileSystem) : parts;
        String scheme = origin.scheme().isEmpty() ? "file" : origin.scheme();
        return (scheme + "://" + origin.authority()).toLowerCase(Locale.ROOT) + "/" + path;
    }

    /** Removes the leading slash and any empty, "." and ".." segments. */
    private static String normalize(String path) {
        if (isNormal(path)) {
            return path;
        }
        Deque<String> segments = new ArrayDeque<>();
        for (String segment : path.split("/", -1)) {
            if (segment.equals("..")
                    && !segments.isEmpty()
                    && !segments.getLast().equals("..")) {
                segments.removeLast();
            } else if (!segment.isEmpty() && !segment.equals(".")) {
                segments.addLast(segment);
            }
        }
        return String.join("/", segments);
    }

    private static boolean isNormal(String path) {
        int start = 0;
        while (start < path.length() && path.charAt(start) != '/' && path.charAt(start) != '.') {
            start = path.indexOf('/', start) + 1;
            if (start == 0) {
                return true;
            }
        }
        return false;
    }
}

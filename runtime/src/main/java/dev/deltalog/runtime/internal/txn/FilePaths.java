package dev.deltalog.runtime.internal.txn;

import dev.deltalog.runtime.internal.paths.LogPaths;
import java.net.URI;
import java.net.URISyntaxException;
import org.apache.hadoop.fs.Path;

/** Spells the path of a new file so that every reader accepts it. */
final class FilePaths {
    private FilePaths() {}

    /** Relative if it lies under the root, and escaped if it is no URI. Any other spelling is the caller's to keep. */
    static String forNewFile(Path root, String logged) {
        if (LogPaths.isAbsolute(logged)) {
            String respelled = LogPaths.encode(root, LogPaths.resolve(root, logged));
            return LogPaths.isAbsolute(respelled) && isPlainUri(logged, true) ? logged : respelled;
        }
        return isPlainUri(logged, false) ? logged : LogPaths.encode(LogPaths.decode(logged));
    }

    /** Readers that parse a URI would cut a path at {@code ?} or {@code #}, or take {@code a:b} for a scheme. */
    private static boolean isPlainUri(String logged, boolean absolute) {
        try {
            URI uri = new URI(logged);
            return uri.getRawQuery() == null && uri.getRawFragment() == null && (absolute || !uri.isAbsolute());
        } catch (URISyntaxException e) {
            return false;
        }
    }
}

package dev.deltalog.runtime.internal.io;

import java.io.File;
import java.io.IOException;
import org.apache.hadoop.fs.Path;

/** Symbolic links on local disk. */
public final class LocalLinks {
    private LocalLinks() {}

    /** Where a qualified directory, which need not exist, really is. */
    public static Path followed(Path directory) {
        if (!"file".equals(directory.toUri().getScheme())) {
            return directory;
        }
        try {
            return new Path(
                    "file",
                    null,
                    new File(directory.toUri().getPath())
                            .getCanonicalFile()
                            .toURI()
                            .getPath());
        } catch (IOException e) {
            throw IoFailures.cannot("look at " + directory, e);
        }
    }
}

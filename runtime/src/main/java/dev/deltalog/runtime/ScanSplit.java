package dev.deltalog.runtime;

import dev.deltalog.model.AddFile;
import dev.deltalog.runtime.internal.io.Storages;
import dev.deltalog.runtime.internal.io.concurrent.Cursors;
import dev.deltalog.runtime.internal.snapshot.Split;
import java.io.Serializable;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;

/**
 * Some of a {@link Scan}'s files. A split can be read by itself, in any JVM with the same version of this library. It
 * carries no settings and no credentials.
 */
public final class ScanSplit implements Serializable {
    private static final long serialVersionUID = 1L;

    private final Path tableRoot;
    private final Split split;

    ScanSplit(Path tableRoot, Split split) {
        this.tableRoot = tableRoot;
        this.split = split;
    }

    /** Reads this split's files on the calling thread. Close the stream unless you read it to its end. */
    public Stream<AddFile> files(Configuration configuration) {
        return Cursors.stream(split.read(Storages.forPath(configuration, tableRoot)));
    }

    @Override
    public String toString() {
        return "ScanSplit{" + split + "}";
    }
}

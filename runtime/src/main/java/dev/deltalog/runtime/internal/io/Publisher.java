package dev.deltalog.runtime.internal.io;

import dev.deltalog.runtime.internal.io.Store.Content;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.util.UUID;
import org.apache.hadoop.fs.Path;

/** One store's way to make a whole file appear at once. {@link Store} states the contract of both methods. */
interface Publisher {
    boolean putIfAbsent(Path file, Content content) throws IOException;

    void overwrite(Path file, Content content) throws IOException;

    /** A unique name beside the file. The leading dot sorts it before every listing's start. */
    static Path temporaryFor(Path file) {
        return new Path(file.getParent(), "." + file.getName() + "." + UUID.randomUUID() + ".tmp");
    }

    static void writeBuffered(Content content, OutputStream out) throws IOException {
        BufferedOutputStream buffered = new BufferedOutputStream(out, 1 << 16);
        content.writeTo(buffered);
        buffered.flush();
    }
}

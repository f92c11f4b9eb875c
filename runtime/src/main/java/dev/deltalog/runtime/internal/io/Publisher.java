package dev.deltalog.runtime.internal.io;

import dev.deltalog.runtime.internal.io.Store.Content;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.util.UUID;
import java.util.regex.Pattern;
import org.apache.hadoop.fs.Path;

/** Makes a whole file appear atomically on one kind of store. {@link Store} has the contract of both methods. */
interface Publisher {
    /** The parts of one file that are sent at once, while one more is being filled. */
    int PARTS_IN_FLIGHT = 2;

    /** The names that {@link #temporaryFor} gives. The group is the file's own name. */
    Pattern TEMPORARY = Pattern.compile("\\.(.+)\\.[0-9a-f-]{36}\\.tmp");

    boolean putIfAbsent(Path file, Content content) throws IOException;

    void overwrite(Path file, Content content) throws IOException;

    /** Returns a unique name in the same directory. It starts with a dot, so listings from a version do not see it. */
    static Path temporaryFor(Path file) {
        return new Path(file.getParent(), "." + file.getName() + "." + UUID.randomUUID() + ".tmp");
    }

    static void writeBuffered(Content content, OutputStream out) throws IOException {
        BufferedOutputStream buffered = new BufferedOutputStream(out, 1 << 16);
        content.writeTo(buffered);
        buffered.flush();
    }
}

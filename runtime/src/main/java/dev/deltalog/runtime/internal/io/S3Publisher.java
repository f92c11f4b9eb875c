package dev.deltalog.runtime.internal.io;

import dev.deltalog.model.DeltaLogException;
import dev.deltalog.runtime.internal.io.Store.Content;
import java.io.IOException;
import org.apache.hadoop.fs.FSDataOutputStream;
import org.apache.hadoop.fs.FSDataOutputStreamBuilder;
import org.apache.hadoop.fs.FileAlreadyExistsException;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;

/** Publishes through S3A, which sends a put with {@code If-None-Match: *} when the stream is closed. */
record S3Publisher(FileSystem fileSystem) implements Publisher {
    private static final String CONDITIONAL = "fs.option.create.conditional.overwrite";

    @Override
    public boolean putIfAbsent(Path file, Content content) throws IOException {
        if (!fileSystem.hasPathCapability(file, CONDITIONAL)) {
            throw new DeltaLogException("Cannot write " + file + " safely: this S3 client has no conditional create."
                    + " Use hadoop-aws 3.4.2 or newer with fs.s3a.create.conditional.enabled=true,"
                    + " or give DeltaLogOptions an AtomicStore");
        }
        try {
            // Use must(), because a client that lacks the option would ignore opt().
            upload(create(file).must(CONDITIONAL, true).build(), content);
            return true;
        } catch (FileAlreadyExistsException e) {
            return false;
        } catch (IOException e) {
            // This means status 412. The class is matched by name, because hadoop-aws is not a dependency.
            if (e.getClass().getSimpleName().equals("RemoteFileChangedException")) {
                return false;
            }
            throw e;
        }
    }

    @Override
    public void overwrite(Path file, Content content) throws IOException {
        upload(create(file).build(), content);
    }

    private FSDataOutputStreamBuilder<?, ?> create(Path file) {
        FSDataOutputStreamBuilder<?, ?> builder = fileSystem.createFile(file);
        // Skips the listing that would check for a directory of the same name.
        return builder.overwrite(true).recursive().opt("fs.s3a.create.performance", true);
    }

    private static void upload(FSDataOutputStream out, Content content) throws IOException {
        boolean complete = false;
        try {
            Publisher.writeBuffered(content, out);
            complete = true;
        } finally {
            if (!complete) {
                out.abort(); // Closing would publish the part written so far.
            }
        }
        out.close();
    }
}

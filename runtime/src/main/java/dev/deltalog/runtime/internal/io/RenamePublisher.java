package dev.deltalog.runtime.internal.io;

import dev.deltalog.runtime.internal.io.Store.Content;
import dev.deltalog.runtime.internal.text.Log;
import java.io.IOException;
import java.io.OutputStream;
import org.apache.hadoop.fs.FileAlreadyExistsException;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.FileUtil;
import org.apache.hadoop.fs.Options;
import org.apache.hadoop.fs.Path;

/** Publishes on HDFS and on a hierarchical Azure account, where a rename is atomic and refuses an existing target. */
record RenamePublisher(FileSystem fileSystem, Replacement replacement) implements Publisher {
    /** Replaces by Hadoop's own rename. That is one step on HDFS, and elsewhere a delete and a rename. */
    RenamePublisher(FileSystem fileSystem) {
        this(fileSystem, (from, to) -> FileUtil.rename(fileSystem, from, to, Options.Rename.OVERWRITE));
    }

    @Override
    public boolean putIfAbsent(Path file, Content content) throws IOException {
        return publish(file, content, temporary -> renameIfAbsent(temporary, file));
    }

    private boolean renameIfAbsent(Path temporary, Path file) throws IOException {
        try {
            if (fileSystem.rename(temporary, file)) {
                return true;
            }
        } catch (FileAlreadyExistsException e) {
            return false;
        }
        // A rename also returns false for other reasons than an existing target.
        if (fileSystem.exists(file)) {
            return false;
        }
        throw new IOException("Could not rename " + temporary + " to " + file);
    }

    @Override
    public void overwrite(Path file, Content content) throws IOException {
        publish(file, content, temporary -> {
            replacement.renameOver(temporary, file);
            return true;
        });
    }

    private boolean publish(Path file, Content content, Rename rename) throws IOException {
        Path temporary = Publisher.temporaryFor(file);
        boolean renamed = false;
        try {
            // The name is unique, and asking not to overwrite would cost a request to check that.
            try (OutputStream out = fileSystem.create(temporary, true)) {
                Publisher.writeBuffered(content, out);
            }
            renamed = rename.from(temporary);
            return renamed;
        } finally {
            if (!renamed) {
                discard(temporary);
            }
        }
    }

    private void discard(Path temporary) {
        try {
            fileSystem.delete(temporary, false);
        } catch (IOException e) {
            Log.of(RenamePublisher.class).debug("Could not delete {}", temporary, e);
        }
    }

    /** A rename that replaces its target. */
    interface Replacement {
        void renameOver(Path from, Path to) throws IOException;
    }

    private interface Rename {
        boolean from(Path temporary) throws IOException;
    }
}

package dev.deltalog.runtime.internal.io;

import com.google.cloud.hadoop.fs.gcs.GoogleHadoopFileSystem;
import dev.deltalog.runtime.internal.text.Log;
import java.io.IOException;
import java.util.function.Predicate;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.Path;

/**
 * Lists through Google's connector. Each call gives one page of the bucket's objects from a name on, whichever
 * directory they are in. Credentials that may list only a prefix are refused, and then the directory is listed whole.
 */
record GcsLister(GoogleHadoopFileSystem gcs) implements OrderedLister {
    /** Set in the settings of a client that has warned of whole listings. Once is enough. */
    private static final String WARNED = "deltalog.client.warned";

    @Override
    public boolean list(Path directory, String firstName, Predicate<FileStatus> visitor) {
        String prefix = directory.isRoot() ? "/" : directory.toUri().getPath() + "/";
        String start = firstName.isEmpty() ? justAfter("") : firstName;
        while (true) {
            FileStatus[] page;
            try {
                page = gcs.listStatusStartingFrom(new Path(directory, new Path(null, null, "./" + start)));
            } catch (IOException e) {
                // A refusal's class differs between the connector's shaded and plain jars. Any other failure will
                // recur.
                if (!gcs.getConf().getBoolean(WARNED, false)) {
                    gcs.getConf().setBoolean(WARNED, true);
                    Log.of(GcsLister.class)
                            .warn(
                                    "Listing the whole of {}, as a listing from a name failed: {}",
                                    directory,
                                    e.getMessage());
                }
                return false;
            }
            if (page.length == 0) {
                // The connector drops the page token, so an empty page in the middle looks like the end of the bucket.
                return false;
            }
            for (FileStatus object : page) {
                String path = object.getPath().toUri().getPath();
                if (!path.startsWith(prefix)) {
                    return true;
                }
                String name = path.substring(prefix.length());
                int slash = name.indexOf('/');
                if (slash < 0 && !visitor.test(object)) {
                    return true;
                }
                // The character after the slash is '0', so that start skips the rest of a subdirectory.
                start = slash < 0 ? justAfter(name) : name.substring(0, slash) + '0';
            }
        }
    }

    /** Only a name that goes on with a space or a control character sorts in between, and no log file does. */
    private static String justAfter(String name) {
        return name + '!';
    }
}

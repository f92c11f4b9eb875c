package dev.deltalog.runtime.internal.io;

import java.io.Serializable;
import org.apache.hadoop.fs.Path;

/**
 * A file as a listing saw it. Directory and name are apart because building a {@link Path} per entry is slow.
 *
 * @param identity an entity tag or inode that changes when the file is replaced; empty where the store has none
 */
public record StoredFile(Path directory, String name, long size, long modificationTime, String identity)
        implements Serializable {

    public Path path() {
        // The three-part form keeps a colon in the name from being read as a scheme.
        return new Path(directory, new Path(null, null, "./" + name));
    }

    @Override
    public String toString() {
        return directory + "/" + name;
    }

    /** Whether this is the same file, unchanged. An object store gives its time less precisely in some answers. */
    public boolean isUnchangedSince(StoredFile earlier) {
        boolean hasIdentities = !identity.isEmpty() && !earlier.identity.isEmpty();
        return size == earlier.size
                && (hasIdentities ? identity.equals(earlier.identity) : modificationTime == earlier.modificationTime);
    }
}

package dev.deltalog.runtime.internal.io;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.Objects;
import org.apache.hadoop.fs.Path;
import org.jspecify.annotations.Nullable;

/**
 * A file as a listing reported it. The directory and the name are separate, because building a {@link Path} for every
 * entry is slow.
 *
 * @param identity an entity tag or inode that changes when the file is replaced; empty where the store has none
 * @param inlineContent the text of a commit that a catalog keeps, and that the store may not have yet
 */
public record StoredFile(
        Path directory,
        String name,
        long size,
        long modificationTime,
        String identity,
        @Nullable String inlineContent) {

    public StoredFile(Path directory, String name, long size, long modificationTime, String identity) {
        this(directory, name, size, modificationTime, identity, null);
    }

    /** An inline commit, under the name that it will be published as. */
    public static StoredFile inline(Path file, String content) {
        return new StoredFile(file.getParent(), file.getName(), content.getBytes(UTF_8).length, 0, "", content);
    }

    public Path path() {
        return TreeEntry.locate(directory, name);
    }

    // A record's own two methods are linked at run time, which is slow in a new JVM.
    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof StoredFile file
                && name.equals(file.name)
                && size == file.size
                && modificationTime == file.modificationTime
                && identity.equals(file.identity)
                && directory.equals(file.directory)
                && Objects.equals(inlineContent, file.inlineContent);
    }

    @Override
    public int hashCode() {
        return 31 * name.hashCode() + Long.hashCode(size);
    }

    @Override
    public String toString() {
        return directory + "/" + name;
    }

    /**
     * Whether this is the same file, unchanged. Identities are preferred to times, because an object store reports
     * times less precisely for a single file than in a listing.
     */
    public boolean isUnchangedSince(StoredFile earlier) {
        boolean hasIdentities = !identity.isEmpty() && !earlier.identity.isEmpty();
        return size == earlier.size
                && (hasIdentities ? identity.equals(earlier.identity) : modificationTime == earlier.modificationTime);
    }
}

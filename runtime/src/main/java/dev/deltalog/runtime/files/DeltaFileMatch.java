package dev.deltalog.runtime.files;

import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * A commit file that one of the {@code match} methods of {@link FileNames} recognised.
 *
 * @param <T> the type of the method's argument, a {@code Path} or a {@code FileStatus}
 */
public final class DeltaFileMatch<T> {
    private final T file;
    private final long version;
    private final @Nullable String uuid;

    DeltaFileMatch(T file, long version, @Nullable String uuid) {
        this.file = file;
        this.version = version;
        this.uuid = uuid;
    }

    /** The path or file status that was matched. */
    public T getFile() {
        return file;
    }

    /** The commit's version. */
    public long getVersion() {
        return version;
    }

    /** The UUID in an unbackfilled commit's name. Empty for a backfilled commit. */
    public Optional<String> getUuid() {
        return Optional.ofNullable(uuid);
    }

    @Override
    public String toString() {
        return "version " + version + " in " + file;
    }
}

package dev.deltalog.runtime.internal.io;

import java.io.IOException;
import java.lang.ref.SoftReference;
import java.nio.file.DirectoryIteratorException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoField;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The sorted names in a directory on local disk. A disk cannot list from a name, so each listing of a long log would read all of
 * it. The names of one long directory are therefore kept for as long as the directory's own times show no change.
 *
 * <p>The disk's clock moves in ticks, and a second change within a tick leaves the time as it was. So a time counts only once it
 * is {@link #SETTLED}. A writer cannot wait for that, and sets the time back after each change of its own. What another process
 * does during such a change, or in the tick in which a listing begins, can be missed until the next foreign change. So a caller
 * must still ask for the next commit by name.
 */
final class DirectoryNames {
    /** A shorter directory is read in about a millisecond. */
    static final int LONG_DIRECTORY = 2500;

    /** Twice the longest tick of Linux. */
    private static final Duration SETTLED = Duration.ofMillis(20);

    /** Some disks have only whole seconds. */
    private static final Duration SETTLED_IN_SECONDS = Duration.ofSeconds(2);

    /** A mounted bucket or a network share may not change a directory's time when a file is added. */
    private static final Set<String> DISKS_WITH_EXACT_TIMES =
            Set.of("ext4", "xfs", "btrfs", "zfs", "apfs", "tmpfs", "overlay");

    private final int longDirectory;
    private SoftReference<@Nullable Kept> kept = new SoftReference<>(null);

    /** The names from {@code firstName} on. They hold while the directory has the {@code state}, and never if that is null. */
    private record Kept(
            Path directory,
            String firstName,
            List<String> names,
            @Nullable Object state) {
        boolean isCurrent() {
            return state != null && state.equals(settledState(directory));
        }
    }

    /** Creates, links, renames or deletes files. */
    interface Change<T> {
        T make() throws IOException;
    }

    DirectoryNames(int longDirectory) {
        this.longDirectory = longDirectory;
    }

    /** The names that sort at or after {@code firstName}. */
    List<String> from(Path directory, String firstName) throws IOException {
        synchronized (this) {
            Kept known = keptOf(directory);
            if (known != null && known.firstName().compareTo(firstName) <= 0 && known.isCurrent()) {
                int index = Collections.binarySearch(known.names(), firstName);
                return new ArrayList<>(known.names()
                        .subList(index < 0 ? -index - 1 : index, known.names().size()));
            }
        }
        FileTime before = Files.getLastModifiedTime(directory);
        List<String> names = new ArrayList<>();
        int count = 0;
        // File.list would take a failure halfway through the directory for its end.
        try (DirectoryStream<Path> entries = Files.newDirectoryStream(directory)) {
            for (Path entry : entries) {
                String name = entry.getFileName().toString();
                if (name.compareTo(firstName) >= 0) {
                    names.add(name);
                }
                count++;
            }
        } catch (DirectoryIteratorException e) {
            throw e.getCause();
        }
        Collections.sort(names);
        if (count >= longDirectory && hasExactTimes(directory)) {
            Object state = settledState(directory);
            boolean isUnchanged = Files.getLastModifiedTime(directory).equals(before);
            keep(new Kept(directory, firstName, new ArrayList<>(names), isUnchanged ? state : null));
        }
        return names;
    }

    synchronized boolean areKept(Path directory) {
        return keptOf(directory) != null;
    }

    synchronized void forget() {
        kept.clear();
    }

    /** Makes a change that adds no other names than those of the files, which lie in one directory. */
    <T> T change(List<Path> files, Change<T> change) throws IOException {
        synchronized (this) {
            Kept known = keptOf(files.get(0).getParent());
            if (known != null) {
                boolean wasCurrent = known.isCurrent();
                forget();
                T result = change.make();
                Object state = settle(known.directory());
                for (Path file : files) {
                    update(known, file);
                }
                keep(new Kept(known.directory(), known.firstName(), known.names(), wasCurrent ? state : null));
                return result;
            }
        }
        return change.make();
    }

    private static void update(Kept known, Path file) {
        String name = file.getFileName().toString();
        int index = Collections.binarySearch(known.names(), name);
        boolean isGone = Files.notExists(file);
        if (index >= 0 && isGone) {
            known.names().remove(index);
        } else if (index < 0 && !isGone) {
            known.names().add(-index - 1, name);
        }
    }

    private synchronized void keep(Kept names) {
        kept = new SoftReference<>(names);
    }

    private @Nullable Kept keptOf(@Nullable Path directory) {
        Kept known = kept.get();
        return known != null && known.directory().equals(directory) ? known : null;
    }

    /** Only the directory's owner may set its time. The others list it again. */
    private static @Nullable Object settle(Path directory) {
        try {
            Files.setLastModifiedTime(directory, FileTime.from(Instant.now().minus(SETTLED)));
            return settledState(directory);
        } catch (IOException e) {
            return null;
        }
    }

    /** A value that every later change will alter, if there is one. The ctime shows a tool that restores the other time. */
    private static @Nullable Object settledState(Path directory) {
        try {
            Instant now = Instant.now();
            Map<String, Object> state = Files.readAttributes(directory, "unix:lastModifiedTime,ctime,fileKey");
            Instant changed = ((FileTime) Objects.requireNonNull(state.get("lastModifiedTime"))).toInstant();
            return changed.isAfter(
                            now.minus(changed.get(ChronoField.NANO_OF_SECOND) == 0 ? SETTLED_IN_SECONDS : SETTLED))
                    ? null
                    : state;
        } catch (IOException | UnsupportedOperationException e) {
            return null;
        }
    }

    private static boolean hasExactTimes(Path directory) {
        try {
            return DISKS_WITH_EXACT_TIMES.contains(Files.getFileStore(directory).type());
        } catch (IOException e) {
            return false;
        }
    }
}

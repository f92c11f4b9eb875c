package dev.deltalog.runtime.internal.io;

import dev.deltalog.runtime.AtomicStore;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.jspecify.annotations.Nullable;

/**
 * Finds the storage of any file that a log names. With an absolute path, as in a shallow clone, that may be another
 * than the table's own. Each is opened when it is first needed, with the settings as they were at the start.
 */
public final class StorageFinder {
    private final Function<Path, Storage> open;
    private final Map<String, Storage> opened = new ConcurrentHashMap<>();

    public StorageFinder(Configuration configuration, @Nullable AtomicStore plugged) {
        // A copy of settings that renew their credentials would not.
        Configuration settings =
                configuration instanceof RenewingConfiguration ? configuration : new Configuration(configuration);
        this.open = file -> Storages.forPath(settings, file, plugged);
    }

    /** Loads Hadoop's default settings only for a file that is not on local disk. */
    public StorageFinder() {
        this.open = file -> Storages.isLocal(file) ? Storages.local() : Storages.forPath(new Configuration(), file);
    }

    public static boolean onSameStore(Path one, Path other) {
        return storeOf(one).equals(storeOf(other));
    }

    public Storage of(Path file) {
        return opened.computeIfAbsent(storeOf(file), unused -> open.apply(file));
    }

    private static String storeOf(Path file) {
        return file.toUri().getScheme() + "://" + file.toUri().getAuthority();
    }
}

package dev.deltalog.runtime.internal.io;

import dev.deltalog.runtime.AtomicStore;
import java.net.URI;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.jspecify.annotations.Nullable;

/** Chooses the storage for a path. */
public final class Storages {
    private Storages() {}

    /** Local disk, for callers that have no configuration to honour. */
    public static Storage local() {
        return new Storage(new LocalStore());
    }

    /** Whether the path is on local disk, for a caller that has no default file system. */
    public static boolean isLocal(Path path) {
        URI uri = path.toUri();
        return (uri.getScheme() == null || uri.getScheme().equals("file"))
                && (uri.getAuthority() == null || uri.getAuthority().isEmpty());
    }

    public static Storage forPath(Configuration configuration, Path path) {
        return forPath(configuration, path, null);
    }

    /** A caller's store replaces the built-in put-if-absent, whatever the scheme. */
    public static Storage forPath(Configuration configuration, Path path, @Nullable AtomicStore store) {
        if (configuration instanceof RenewingConfiguration renewing) {
            return new Storage(new RenewingStore(
                    renewing, current -> forPath(current, path, store).store()));
        }
        return store == null && isPlainLocal(configuration, path.toUri())
                ? local()
                : new Storage(HadoopStore.open(configuration, path, store));
    }

    private static boolean isPlainLocal(Configuration configuration, URI uri) {
        if (uri.getAuthority() != null && !uri.getAuthority().isEmpty()) {
            return false;
        }
        boolean local = uri.getScheme() == null
                ? isLocalDefault(configuration.getTrimmed("fs.defaultFS", "file:///"))
                : uri.getScheme().equals("file");
        return local && isStockImplementation(configuration.getTrimmed("fs.file.impl", ""));
    }

    private static boolean isLocalDefault(String defaultFileSystem) {
        return defaultFileSystem.equals("file:///") || defaultFileSystem.equals("file:/");
    }

    private static boolean isStockImplementation(String className) {
        return className.isEmpty() || className.equals("org.apache.hadoop.fs.LocalFileSystem");
    }
}

package dev.deltalog.runtime.internal.io;

import dev.deltalog.runtime.internal.io.concurrent.DaemonThreads;
import java.io.IOException;
import java.util.Collections;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.WeakHashMap;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Executor;
import java.util.concurrent.TimeUnit;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.security.UserGroupInformation;
import org.jspecify.annotations.Nullable;

/**
 * One file system client, for all stores with the same settings. Nobody closes a table, so the client closes itself:
 * never while it is leased, soon after its last store has gone, and otherwise once it has been idle for long.
 */
final class SharedClient {
    private static final String IDLE_SETTING = "deltalog.client.idle";
    private static final long DEFAULT_IDLE_MILLIS = 60_000;
    private static final long CHECK_MILLIS = 1_000;

    /** The open clients. A client is taken out as it closes. */
    static final Map<Key, SharedClient> OPEN = new ConcurrentHashMap<>();

    private final ClientSettings settings;
    private final long idleMillis;

    // Both are weak, so that a forgotten table or an abandoned stream keeps nothing open.
    private final Set<Store> stores = Collections.newSetFromMap(new WeakHashMap<>());
    private final Set<Lease> leases = Collections.newSetFromMap(new WeakHashMap<>());
    private long lastUsedNanos = System.nanoTime();
    private boolean closed;

    // Connecting may take long, and must not hold up the timer, which is the whole JVM's.
    private final Object connecting = new Object();
    private volatile @Nullable FileSystem fileSystem;

    private SharedClient(ClientSettings settings) {
        this.settings = settings;
        this.idleMillis =
                settings.configuration().getTimeDuration(IDLE_SETTING, DEFAULT_IDLE_MILLIS, TimeUnit.MILLISECONDS);
    }

    static SharedClient of(ClientSettings settings) {
        return OPEN.computeIfAbsent(new Key(settings), key -> {
            SharedClient client = new SharedClient(settings);
            client.checkLater();
            return client;
        });
    }

    ClientSettings settings() {
        return settings;
    }

    /** Empty if the client has closed. */
    synchronized Optional<Lease> lease(Store store) {
        if (closed) {
            return Optional.empty();
        }
        Lease lease = new Lease();
        leases.add(lease);
        stores.add(store);
        return Optional.of(lease);
    }

    synchronized void forget(Store store) {
        stores.remove(store);
    }

    private FileSystem connected() throws IOException {
        synchronized (connecting) {
            FileSystem current = fileSystem;
            if (current == null) {
                current = settings.asUser(() -> Connectors.connect(settings.uri(), settings.configuration()));
                fileSystem = current;
            }
            return current;
        }
    }

    private void checkLater() {
        CompletableFuture.delayedExecutor(
                        Math.min(CHECK_MILLIS, Math.max(idleMillis, 10)), TimeUnit.MILLISECONDS, Runnable::run)
                .execute(() -> {
                    if (!closeIfIdle(System.nanoTime(), closing -> DaemonThreads.start("deltalog-close", closing))) {
                        checkLater();
                    }
                });
    }

    /** Whether the client has closed, now or before. */
    synchronized boolean closeIfIdle(long nowNanos, Executor closer) {
        long idle = TimeUnit.NANOSECONDS.toMillis(nowNanos - lastUsedNanos);
        if (!closed && leases.isEmpty() && (idle >= idleMillis || (stores.isEmpty() && idle >= CHECK_MILLIS))) {
            closed = true;
            OPEN.remove(new Key(settings), this);
            closer.execute(() -> {
                Optional.ofNullable(fileSystem).ifPresent(Connectors::disconnect);
                fileSystem = null;
            });
        }
        return closed;
    }

    record Key(UserGroupInformation user, String digest) {
        Key(ClientSettings settings) {
            this(settings.user(), settings.digest());
        }
    }

    /** Keeps the client open for one call or one stream. */
    final class Lease implements AutoCloseable {
        FileSystem fileSystem() throws IOException {
            return connected();
        }

        @Override
        public void close() {
            synchronized (SharedClient.this) {
                leases.remove(this);
                lastUsedNanos = System.nanoTime();
            }
        }
    }
}

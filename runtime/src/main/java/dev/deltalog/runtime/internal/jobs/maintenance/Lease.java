package dev.deltalog.runtime.internal.jobs.maintenance;

import dev.deltalog.runtime.TableBusyException;
import dev.deltalog.runtime.internal.io.StoredFile;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.UUID;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Keeps a job that deletes a table's unneeded files apart from one that makes such files needed again. It is a marker with the time
 * of its expiry in its name, so a job that was killed holds up the other kind only until then. It is thread-safe.
 */
final class Lease implements AutoCloseable {
    private static final Pattern NAME = Pattern.compile("lease-([a-z]+)-until-(\\d{1,18})-.+");

    /** The kinds of job. Each excludes the other, and not its own. */
    enum Kind {
        VACUUM(Duration.ofHours(1)),
        /** Also of whatever else commits old files. It is long, because nothing can renew it while a commit is retried. */
        RESTORE(Duration.ofDays(1));

        private final long millis;

        Kind(Duration duration) {
            this.millis = duration.toMillis();
        }

        String label() {
            return name().toLowerCase(Locale.ROOT);
        }
    }

    private final MarkerFolder folder;
    private final Kind kind;
    private final String holder = UUID.randomUUID().toString();
    private final List<String> written = new ArrayList<>();
    private long renewedAt;

    private Lease(MarkerFolder folder, Kind kind) {
        this.folder = folder;
        this.kind = kind;
    }

    /** Takes a lease, or fails if a job of the other kind has one. */
    static Lease take(MarkerFolder folder, Kind kind) {
        Lease lease = new Lease(folder, kind);
        try {
            lease.renewedAt = lease.write();
            checkNoneIsHeld(folder, kind == Kind.VACUUM ? Kind.RESTORE : Kind.VACUUM);
            return lease;
        } catch (RuntimeException e) {
            lease.close();
            throw e;
        }
    }

    /** Fails if a job of this kind is at work on the table. */
    static void checkNoneIsHeld(MarkerFolder folder, Kind kind) {
        long now = folder.clock().millis();
        for (StoredFile file : folder.list()) {
            Matcher name = NAME.matcher(file.name());
            if (name.matches() && name.group(1).equals(kind.label()) && Long.parseLong(name.group(2)) > now) {
                throw new TableBusyException(
                        "A " + (kind == Kind.VACUUM ? "vacuum" : "restore, or a commit of old files,")
                                + " is running on " + folder.tableRoot()
                                + ". Try again when it has finished. If it was killed, its lease ends at "
                                + Instant.ofEpochMilli(Long.parseLong(name.group(2))) + ", or when you delete " + file);
            }
        }
    }

    /** The leases that killed jobs have left behind. */
    static Stream<String> expired(List<StoredFile> markers, long now) {
        return markers.stream()
                .map(file -> NAME.matcher(file.name()))
                .filter(name -> name.matches() && Long.parseLong(name.group(2)) < now - Kind.RESTORE.millis)
                .map(Matcher::group);
    }

    /**
     * Renews the lease if that is due, and fails if half of it has run out. The other half is left for a request that is under way, and for
     * clocks that differ. The holder calls this before each step that cannot be undone.
     */
    synchronized void keepAlive() {
        if (age() > kind.millis / 6 && age() <= kind.millis / 2) {
            long renewal = write();
            // Others have been kept out without a gap only if the renewal landed in time.
            renewedAt = age() <= kind.millis / 2 ? renewal : renewedAt;
        }
        if (age() > kind.millis / 2) {
            throw new TableBusyException("Stopped the " + kind.label() + " of " + folder.tableRoot()
                    + ": it stalled for so long that another job may have begun. Run it again");
        }
    }

    private long age() {
        return folder.clock().millis() - renewedAt;
    }

    /** Earlier markers stay until the end, as a listing beside a swap could miss both. */
    private long write() {
        long now = folder.clock().millis();
        String name = "lease-" + kind.label() + "-until-" + (now + kind.millis) + "-" + holder;
        written.add(name);
        folder.write(name, "");
        return now;
    }

    @Override
    public synchronized void close() {
        written.forEach(folder::release);
        written.clear();
    }
}

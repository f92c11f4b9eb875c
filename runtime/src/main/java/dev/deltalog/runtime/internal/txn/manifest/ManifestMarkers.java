package dev.deltalog.runtime.internal.txn.manifest;

import dev.deltalog.runtime.internal.io.StoredFile;
import dev.deltalog.runtime.internal.log.TableContext;
import dev.deltalog.runtime.internal.snapshot.TableState;
import java.time.Duration;
import java.util.List;
import java.util.UUID;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.hadoop.fs.Path;

/**
 * The empty files that say how far the manifests have followed the log. Each names a version, after which the partitions that
 * commits changed may be stale. {@code OWNER-VERSION.written} is left by a writer that finished. {@code OWNER-VERSION-ID.writing}
 * stands while one is at work, so it stays if that one fails or is killed, even after putting an old manifest over a newer one.
 */
final class ManifestMarkers {
    /** No version, so any manifest may be stale. */
    static final long NONE = -1;

    /** Readers of manifests pass over a name that starts with an underscore. */
    private static final String FOLDER = "_deltalog";

    private static final String WRITTEN = ".written";
    private static final Pattern NAME = Pattern.compile("(\\p{XDigit}+)-(\\d{1,18})(\\.written|-.*\\.writing)");

    /** Until then, the writer of another's marker may still be at work. */
    private static final Duration LONGEST_WORK = Duration.ofMinutes(15);

    private final TableContext table;
    private final List<StoredFile> listed;
    private final long version;

    /** Stands for the table's id and location, since the manifests of a copied or recreated table are all wrong. */
    private final String owner;

    /** The state must be read after the listing, so that it is at least as new as every marker. */
    ManifestMarkers(List<StoredFile> listed, TableState newest) {
        this.table = newest.table();
        this.listed = listed;
        this.version = newest.version();
        this.owner = Long.toHexString(
                ManifestFormat.hash(table.root() + " " + newest.metadata().getId()));
    }

    static List<StoredFile> list(TableContext table) {
        return table.storage().list(folderOf(table), "");
    }

    /** The version up to which the manifests are known to have followed the log. */
    long followed() {
        // A name with a dot first is a temporary file of a put.
        return listed.stream()
                .filter(marker -> !marker.name().startsWith("."))
                .mapToLong(this::versionOf)
                .min()
                .orElse(NONE);
    }

    /** Runs work that brings the manifests from a version to the newest, and notes that it did. */
    void around(long from, Runnable work) {
        Path writing = put(owner + "-" + (from == NONE ? "all" : from) + "-" + UUID.randomUUID() + ".writing");
        work.run();
        String written = put(owner + "-" + version + WRITTEN).getName();
        table.storage().delete(writing);
        long abandoned = table.clock().millis() - LONGEST_WORK.toMillis();
        listed.stream()
                .filter(marker -> marker.name().endsWith(WRITTEN)
                        ? !marker.name().equals(written)
                        : marker.modificationTime() < abandoned)
                .forEach(marker -> table.storage().delete(marker.path()));
    }

    private long versionOf(StoredFile marker) {
        Matcher name = NAME.matcher(marker.name());
        long named = name.matches() && name.group(1).equals(owner) ? Long.parseLong(name.group(2)) : NONE;
        // A later version than the newest means that the log was rolled back.
        return named <= version ? named : NONE;
    }

    private Path put(String name) {
        Path marker = new Path(folderOf(table), name);
        table.storage().overwrite(marker, out -> {});
        return marker;
    }

    private static Path folderOf(TableContext table) {
        return new Path(ManifestFormat.folderOf(table), FOLDER);
    }
}

package dev.deltalog.runtime.internal.txn.manifest;

import dev.deltalog.model.DeltaLogException;
import dev.deltalog.model.Metadata;
import dev.deltalog.runtime.internal.io.StoredFile;
import dev.deltalog.runtime.internal.io.TreeEntry;
import dev.deltalog.runtime.internal.protocol.TableProperty;
import dev.deltalog.runtime.internal.snapshot.TableState;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Keeps the symlink manifests of a table equal to its live files, for readers such as Athena and Presto. */
public final class SymlinkManifests {
    /** The folder of the manifests, from the table's root. */
    public static final String FOLDER = ManifestFormat.FOLDER;

    private static final int MAX_ROUNDS = 20;

    private SymlinkManifests() {}

    public static boolean areOn(Metadata metadata) {
        return TableProperty.SYMLINK_MANIFEST.isTrue(metadata);
    }

    /** The manifests that disagree with this version, as paths from the table's root. It changes nothing. */
    public static List<String> stale(TableState state) {
        try (ManifestComparison comparison = ManifestComparison.of(state, null)) {
            return comparison.staleDirectories().stream()
                    .map(directory -> FOLDER + "/" + TreeEntry.join(directory, ManifestFormat.FILE))
                    .toList();
        }
    }

    /** Brings the manifests to the newest version, which is at least this one. It also finishes what other writers left undone. */
    public static void follow(TableState known) {
        update(known, false);
    }

    /** The same, but it compares every manifest, whatever the markers say. */
    public static void mendAll(TableState known) {
        update(known, true);
    }

    private static void update(TableState known, boolean all) {
        List<StoredFile> listed = ManifestMarkers.list(known.table());
        TableState newest = known.update();
        ManifestMarkers markers = new ManifestMarkers(listed, newest);
        long from = all ? ManifestMarkers.NONE : markers.followed();
        if (areOn(newest.metadata()) && from < newest.version()) {
            markers.around(from, () -> outlastRivals(newest, mendAfter(from, newest)));
        }
    }

    /** Gives the directories that it wrote to. */
    private static Set<String> mendAfter(long version, TableState state) {
        ChangedPartitions changed = ChangedPartitions.after(version, state).orElse(null);
        if (changed == null) {
            return mend(state, null);
        }
        if (changed.directories().isEmpty()) {
            return Set.of();
        }
        try (ManifestComparison comparison = ManifestComparison.of(state, changed.directories())) {
            if (changed.explain(comparison)) {
                comparison.mend();
                return comparison.staleDirectories();
            }
        }
        return mend(state, null);
    }

    private static Set<String> mend(TableState state, @Nullable Set<String> directories) {
        try (ManifestComparison comparison = ManifestComparison.of(state, directories)) {
            comparison.mend();
            return comparison.staleDirectories();
        }
    }

    /**
     * A write may have replaced the manifest of a later commit. So each write is followed by a look at the log, and whoever writes
     * a manifest last has seen that no commit has outdated it.
     */
    private static void outlastRivals(TableState first, Set<String> firstWritten) {
        TableState state = first;
        Set<String> written = firstWritten;
        for (int round = 1; !written.isEmpty(); round++) {
            TableState newest = state.update();
            if (newest.version() == state.version() || !areOn(newest.metadata())) {
                return;
            }
            if (round > MAX_ROUNDS) {
                throw new DeltaLogException("Other commits outdated the symlink manifests of "
                        + state.table().root() + " " + MAX_ROUNDS + " times while they were being written");
            }
            state = newest;
            written = mend(state, written);
        }
    }
}

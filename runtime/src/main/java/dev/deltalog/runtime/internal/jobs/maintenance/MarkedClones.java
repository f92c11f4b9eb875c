package dev.deltalog.runtime.internal.jobs.maintenance;

import dev.deltalog.model.DeltaLogException;
import dev.deltalog.runtime.TableBusyException;
import dev.deltalog.runtime.TableNotFoundException;
import dev.deltalog.runtime.VersionNotFoundException;
import dev.deltalog.runtime.internal.io.StoredFile;
import dev.deltalog.runtime.internal.snapshot.TableState;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import org.apache.hadoop.fs.Path;

/**
 * The shallow clones that have left a marker in a table, as one vacuum finds them. A clone that is not at its place may only be
 * on a disk that is not mounted, so it counts until vacuums have found it gone for the whole retention.
 */
final class MarkedClones {
    /** Ends the name of an empty file beside a marker, whose time says when a vacuum first found the clone gone. */
    private static final String GONE = ".gone";

    private final RetentionWindow window;
    private final NeededFiles needed;
    private final MarkerFolder folder;
    private final List<Path> locations = new ArrayList<>();
    private final List<String> warnings = new ArrayList<>();
    private final List<String> newlyGone = new ArrayList<>();
    private final List<String> obsolete = new ArrayList<>();

    private MarkedClones(RetentionWindow window, NeededFiles needed) {
        this.window = window;
        this.needed = needed;
        this.folder = MarkerFolder.of(window.table(), window.table().root());
    }

    /** Adds what the clones need to the table's needed files. Fails if one of them cannot be read. */
    static MarkedClones spare(RetentionWindow window, NeededFiles needed) {
        MarkedClones clones = new MarkedClones(window, needed);
        List<StoredFile> files = clones.folder.list();
        Map<String, StoredFile> byName = files.stream().collect(Collectors.toMap(StoredFile::name, file -> file));
        files.stream()
                .filter(CloneMarker::isMarker)
                .forEach(file -> clones.spare(file, Optional.ofNullable(byName.get(file.name() + GONE))));
        Lease.expired(files, window.table().clock().millis()).forEach(clones.obsolete::add);
        return clones;
    }

    List<Path> locations() {
        return locations.stream().distinct().toList();
    }

    List<String> warnings() {
        return warnings;
    }

    boolean hasUpdates() {
        return !newlyGone.isEmpty() || !obsolete.isEmpty();
    }

    /** Notes which clones are gone or back, and deletes the markers that no longer count. */
    void updateMarkers() {
        newlyGone.forEach(name -> folder.write(name, ""));
        obsolete.forEach(folder::release);
    }

    private void spare(StoredFile file, Optional<StoredFile> goneNote) {
        CloneMarker marker;
        boolean isThere;
        try {
            marker = CloneMarker.read(folder, file);
            isThere = marker.inCatalog() || spareRetainedVersions(marker);
        } catch (TableBusyException e) {
            throw e;
        } catch (DeltaLogException e) {
            throw new DeltaLogException(
                    "Cannot vacuum " + folder.tableRoot() + ": a shallow clone may need its files, and cannot be read. "
                            + e.getMessage() + ". If that clone is no longer wanted, delete " + file,
                    e);
        }
        long goneSince =
                goneNote.map(StoredFile::modificationTime).orElse(folder.clock().millis());
        if (isThere) {
            goneNote.ifPresent(note -> obsolete.add(note.name()));
        } else if (goneNote.isPresent()
                ? goneSince <= window.cutOff()
                : window.retention().isZero()) {
            obsolete.addAll(List.of(file.name(), file.name() + GONE));
            warnings.add("The clone at " + marker.location()
                    + " has been gone for the whole retention, so it no longer counts");
            return;
        } else {
            if (goneNote.isEmpty()) {
                newlyGone.add(file.name() + GONE);
            }
            warnings.add("The clone at " + marker.location()
                    + " is gone. Its files stay until vacuums have found that for the"
                    + " whole retention. If it was moved, change the location in " + file);
        }
        if (!isThere || marker.inCatalog()) {
            spareClonedVersion(marker, file);
        }
        locations.add(marker.location());
    }

    /** Returns whether the clone is there. Another table at its place counts if it has files elsewhere too. */
    private boolean spareRetainedVersions(CloneMarker marker) {
        RetentionWindow clone;
        try {
            clone = RetentionWindow.ofClone(window.table().otherTable(marker.location()));
        } catch (TableNotFoundException e) {
            return false;
        }
        return needed.keepRetained(clone) || clone.state().metadata().getId().equals(marker.tableId());
    }

    /** Without the clone's own log, the most that it can need is the version that it was made from. */
    private void spareClonedVersion(CloneMarker marker, StoredFile file) {
        try {
            if (marker.sourceVersion().isPresent()) {
                needed.keepLive(
                        TableState.at(window.table(), marker.sourceVersion().get()));
                return;
            }
        } catch (VersionNotFoundException e) {
            warnings.add("The version that " + marker.location()
                    + " was cloned from has left the log, so every file that" + " is older than " + file + " stays");
        }
        needed.keepAllWrittenBy(file.modificationTime());
    }
}

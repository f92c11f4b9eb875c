package dev.deltalog.runtime.internal.jobs.maintenance;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.deltalog.model.Action;
import dev.deltalog.model.ActionJson;
import dev.deltalog.model.AddFile;
import dev.deltalog.model.CommitInfo;
import dev.deltalog.model.FileAction;
import dev.deltalog.runtime.CorruptLogException;
import dev.deltalog.runtime.internal.checkpoint.OpenCheckpoint;
import dev.deltalog.runtime.internal.io.IoFailures;
import dev.deltalog.runtime.internal.io.StoredFile;
import dev.deltalog.runtime.internal.io.concurrent.Cursors;
import dev.deltalog.runtime.internal.log.ListedCheckpoint;
import dev.deltalog.runtime.internal.log.LogListing;
import dev.deltalog.runtime.internal.log.TableContext;
import dev.deltalog.runtime.internal.protocol.ProtocolSupport;
import dev.deltalog.runtime.internal.snapshot.TableState;
import dev.deltalog.runtime.internal.text.Log;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.apache.hadoop.fs.Path;

/**
 * The other tables whose files one table needs, as a shallow clone does.
 *
 * @param unmarked the marker folders of the sources that do not know of this table
 * @param marker what to write there. It is empty if the table could not be read, or its sources not be found.
 * @param keys the {@link #keysOf keys} of the tables that may be sources
 * @param isKnown false if any table may be a source
 */
record CloneSources(
        TableContext table,
        List<MarkerFolder> unmarked,
        Optional<CloneMarker> marker,
        Set<String> keys,
        boolean isKnown) {

    static CloneSources of(TableContext table) {
        OwningTables owners = new OwningTables(table);
        try {
            RetentionWindow window = RetentionWindow.ofClone(table.withStrictChecksums());
            NeededFiles.forEachRetained(window, done -> {}, owners::add);
            CloneMarker marker = new CloneMarker(
                    table.root(),
                    window.state().metadata().getId(),
                    Optional.empty(),
                    ProtocolSupport.isCatalogManaged(window.state().protocol()));
            List<MarkerFolder> unmarked = sourcesOf(table, owners).stream()
                    .filter(folder -> !has(folder, marker))
                    .toList();
            return new CloneSources(
                    table,
                    unmarked,
                    Optional.of(marker),
                    unmarked.isEmpty() ? Set.of() : keysOfSources(table, owners),
                    true);
        } catch (RuntimeException e) {
            boolean isKnown = salvage(table, owners);
            return new CloneSources(table, List.of(), Optional.empty(), keysOfSources(table, owners), isKnown);
        }
    }

    /** A copy of a clone has the same id, and needs a marker of its own. */
    private static boolean has(MarkerFolder folder, CloneMarker marker) {
        return folder.list().stream()
                .filter(CloneMarker::isMarker)
                .map(file -> CloneMarker.read(folder, file))
                .anyMatch(other -> other.tableId().equals(marker.tableId())
                        && other.location().equals(marker.location()));
    }

    private static List<MarkerFolder> sourcesOf(TableContext table, OwningTables owners) {
        return owners.markerFolders().stream()
                .filter(folder -> !folder.tableRoot().equals(table.root()))
                .toList();
    }

    /** What a table is recognised by: its location, and its id, since a link or another scheme gives it a second location. */
    static Set<String> keysOf(TableContext table) {
        Set<String> keys = new HashSet<>(Set.of(keyOf(table, table.root())));
        attempt(() -> keys.add(TableState.latest(table).metadata().getId()));
        return keys;
    }

    private static String keyOf(TableContext table, Path directory) {
        return table.fileKeys().canonical(directory.toUri().toString());
    }

    private static Set<String> keysOfSources(TableContext table, OwningTables owners) {
        Set<String> keys = new HashSet<>();
        for (Path directory : owners.directoriesElsewhere()) {
            Stream.iterate(directory, Objects::nonNull, Path::getParent)
                    .forEach(above -> keys.add(keyOf(table, above)));
        }
        attempt(() ->
                sourcesOf(table, owners).forEach(folder -> keys.addAll(keysOf(table.otherTable(folder.tableRoot())))));
        return keys;
    }

    /**
     * Takes the files from whatever can be read of a log. Returns whether that shows what the table began with, which is where a clone
     * names its source's files.
     */
    private static boolean salvage(TableContext table, OwningTables owners) {
        AtomicBoolean showsStart = new AtomicBoolean();
        try {
            LogListing listing = LogListing.from(table, 0);
            for (ListedCheckpoint checkpoint : listing.checkpoints()) {
                if (isUndamaged(() -> OpenCheckpoint.open(table, checkpoint)
                        .slices()
                        .forEach(slice -> Cursors.forEach(slice.fileActions(table.storage()), owners::add)))) {
                    showsStart.set(true);
                }
            }
            // A clone of which no file is left could be shallow, and of any table.
            AtomicBoolean awaitsClonedFile = new AtomicBoolean();
            listing.commits()
                    .forEach((version, commit) -> forEachWholeLine(table, commit, action -> {
                        if (action instanceof FileAction file) {
                            owners.add(file);
                            awaitsClonedFile.set(false);
                        }
                        boolean clones = action instanceof CommitInfo info
                                && info.getOperation().equals(Optional.of("CLONE"));
                        if (clones) {
                            awaitsClonedFile.set(true);
                        } else if (version == 0 && (action instanceof CommitInfo || action instanceof AddFile)) {
                            showsStart.set(true);
                        }
                    }));
            return !owners.directoriesElsewhere().isEmpty()
                    || listing.latestVersion() < 0
                    || (showsStart.get() && !awaitsClonedFile.get());
        } catch (RuntimeException e) {
            return false;
        }
    }

    /** The readers of commits stop at the first damage, and drop the lines before it. */
    private static void forEachWholeLine(TableContext table, StoredFile commit, Consumer<Action> action) {
        try (BufferedReader lines =
                new BufferedReader(new InputStreamReader(table.storage().open(commit), UTF_8))) {
            lines.lines()
                    .forEach(line ->
                            attempt(() -> action.accept(ActionJson.read(line).unwrap())));
        } catch (IOException e) {
            throw IoFailures.reading(commit, e);
        }
    }

    private static boolean isUndamaged(Runnable read) {
        try {
            read.run();
            return true;
        } catch (CorruptLogException e) {
            return false;
        }
    }

    private static void attempt(Runnable read) {
        try {
            read.run();
        } catch (RuntimeException e) {
            Log.of(CloneSources.class).debug("Looking for a clone's sources without this", e);
        }
    }

    /** Writes the markers that are missing. */
    void mark() {
        marker.ifPresent(own -> unmarked.forEach(folder -> folder.write(own.newName(), own.toJson())));
    }
}

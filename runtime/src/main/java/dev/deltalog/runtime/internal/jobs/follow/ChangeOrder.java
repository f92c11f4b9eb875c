package dev.deltalog.runtime.internal.jobs.follow;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.deltalog.model.AddFile;
import dev.deltalog.model.DeletionVectorDescriptor;
import dev.deltalog.model.FileAction;
import dev.deltalog.model.RemoveFile;
import dev.deltalog.runtime.Snapshot;
import dev.deltalog.runtime.follow.FileChange;
import dev.deltalog.runtime.internal.io.SpillFile;
import dev.deltalog.runtime.internal.io.concurrent.Cursors;
import dev.deltalog.runtime.internal.jobs.follow.ActionSorter.Item;
import dev.deltalog.runtime.internal.log.TableContext;
import dev.deltalog.runtime.internal.paths.FileKey;
import dev.deltalog.runtime.internal.paths.FileKeySet;
import dev.deltalog.runtime.internal.table.SnapshotImpl;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/**
 * The order of a version's changes. A stored offset counts in it, so it must never change. It begins with the files that Spark's
 * Delta source numbers, in Spark's order, which is why an offset converts without a look at the log.
 *
 * <p>A lax writer may name one logical file several times in a commit. The last action counts, as it does in a snapshot. The
 * others keep their positions, which are then empty or only restate the file.
 */
final class ChangeOrder {
    /** Added to a place, it puts a change after every add that changes data. */
    private static final long AFTER_NEW_DATA = 1L << 62;

    /** Places are even. Added to one, this marks an action that holds the place but is not delivered. */
    private static final long OVERRULED = 1;

    private ChangeOrder() {}

    /** The live files by modification time and path, which no checkpoint alters. They are new data to a follower. */
    static Stream<Optional<FileChange>> ofSnapshot(Snapshot snapshot, SpillFile spill) {
        ActionSorter sorter = new ActionSorter(ChangeOrder::pathBytes, ActionSorter.BY_NUMBER, spill);
        try (Stream<AddFile> files = snapshot.files()) {
            files.forEach(file -> sorter.add(file.getModificationTime(), file.withDataChange(true)));
        }
        return sorter.groups(Item::key, SnapshotImpl.stateOf(snapshot).table().workers())
                .map(file -> changeOf(
                        snapshot.getVersion(), List.of(file.get(file.size() - 1).action())));
    }

    /** First the changes whose add changes data, and then the others. Both are in the order of their lines. */
    static Stream<Optional<FileChange>> ofCommit(CommitContent commit, TableContext table, SpillFile spill) {
        if (commit.isUniform()) {
            FileKeySet named = new FileKeySet(table.budget());
            return commit.files()
                    .map(action -> changeOf(
                            commit.version(),
                            named.add(table.fileKeys().of(action)) ? List.of(action) : repeated(action)));
        }
        if (namesEachPathOnce(commit, table)) {
            return Cursors.stream(Cursors.concat(
                            List.of(true, false),
                            first -> Cursors.mapBatches(
                                    commit.fileBatches(),
                                    batch -> batch.stream()
                                            .filter(action -> isNewData(action) == first)
                                            .toList())))
                    .map(action -> changeOf(commit.version(), List.of(action)));
        }
        ActionSorter byPath = ActionSorter.byPath(table, spill);
        Iterator<FileAction> actions = commit.files().iterator();
        for (long line = 0; actions.hasNext(); line++) {
            byPath.add(line, actions.next());
        }
        ActionSorter byPlace = new ActionSorter(action -> "", ActionSorter.BY_NUMBER, spill);
        byPath.groups(Item::key).forEach(path -> pair(path, byPlace));
        return byPlace.groups(item -> item.number() & ~OVERRULED)
                .map(place -> changeOf(
                        commit.version(),
                        place.stream()
                                .filter(item -> (item.number() & OVERRULED) == 0)
                                .map(Item::action)
                                .toList()));
    }

    /** Then nothing is paired or overruled, and no sort is needed. */
    private static boolean namesEachPathOnce(CommitContent commit, TableContext table) {
        FileKeySet named = new FileKeySet(table.budget());
        return commit.files().allMatch(action -> named.add(table.fileKeys().ofPath(action.getPath())));
    }

    private static boolean isNewData(FileAction action) {
        return action instanceof AddFile && action.isDataChange();
    }

    /** A file's rows come or go only once. */
    private static List<FileAction> repeated(FileAction action) {
        return action instanceof AddFile add ? List.of(add.withDataChange(false)) : List.of();
    }

    /** Gives each of a path's adds a place, as Spark does, and the last remove of each vector. One remove joins the last add. */
    private static void pair(List<Item> path, ActionSorter byPlace) {
        List<Item> adds = new ArrayList<>();
        Map<Optional<String>, Item> removes = new LinkedHashMap<>();
        Map<Optional<String>, FileAction> last = new HashMap<>();
        for (Item item : path) {
            last.put(vectorId(item.action()), item.action());
            if (item.action() instanceof AddFile) {
                adds.add(item);
            } else {
                removes.put(vectorId(item.action()), item);
            }
        }
        Set<Optional<String>> announced = new HashSet<>();
        for (Item add : adds) {
            Optional<String> vector = vectorId(add.action());
            if (last.get(vector) instanceof AddFile live) {
                byPlace.add(placeOf(add), live.withDataChange(add.action().isDataChange() && announced.add(vector)));
            } else {
                byPlace.add(placeOf(add) + OVERRULED, add.action());
            }
        }
        if (!adds.isEmpty() && !removes.isEmpty()) {
            Item add = adds.get(adds.size() - 1);
            Optional<String> own = vectorId(add.action());
            Optional<String> vector =
                    removes.containsKey(own) ? own : removes.keySet().iterator().next();
            Item remove = Objects.requireNonNull(removes.remove(vector));
            if (vector.equals(own) || last.get(vector) instanceof RemoveFile) {
                byPlace.add(placeOf(add), remove.action());
            }
        }
        removes.forEach((vector, remove) -> byPlace.add(
                placeOf(remove) + (last.get(vector) instanceof RemoveFile ? 0 : OVERRULED), remove.action()));
    }

    private static long placeOf(Item line) {
        return 2 * line.number() + (isNewData(line.action()) ? 0 : AFTER_NEW_DATA);
    }

    /** Empty if there is no action. */
    static Optional<FileChange> changeOf(long version, List<FileAction> actions) {
        if (actions.isEmpty()) {
            return Optional.empty();
        }
        Optional<AddFile> added = Optional.empty();
        Optional<RemoveFile> removed = Optional.empty();
        for (FileAction action : actions) {
            if (action instanceof AddFile add) {
                added = Optional.of(add);
            } else {
                removed = Optional.of((RemoveFile) action);
            }
        }
        return Optional.of(FileChange.builder()
                .version(version)
                .added(added)
                .removed(removed)
                .build());
    }

    static Optional<String> vectorId(FileAction action) {
        return FileKey.vectorOf(action).map(DeletionVectorDescriptor::uniqueId);
    }

    /** Spark compares the bytes of UTF-8. The vector only settles a tie, which no valid table has. */
    private static String pathBytes(FileAction file) {
        String path = new String(file.getPath().getBytes(UTF_8), ISO_8859_1);
        return vectorId(file).map(id -> path + '\0' + id).orElse(path);
    }
}

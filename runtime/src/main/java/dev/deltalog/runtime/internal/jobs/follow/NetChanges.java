package dev.deltalog.runtime.internal.jobs.follow;

import dev.deltalog.model.AddFile;
import dev.deltalog.model.FileAction;
import dev.deltalog.model.RemoveFile;
import dev.deltalog.runtime.Snapshot;
import dev.deltalog.runtime.follow.FileChange;
import dev.deltalog.runtime.follow.OffsetExpiredException;
import dev.deltalog.runtime.internal.io.SpillFile;
import dev.deltalog.runtime.internal.io.concurrent.Batches;
import dev.deltalog.runtime.internal.io.concurrent.Cursors;
import dev.deltalog.runtime.internal.jobs.follow.ActionSorter.Item;
import dev.deltalog.runtime.internal.log.TableContext;
import dev.deltalog.runtime.internal.paths.FileKeySet;
import dev.deltalog.runtime.internal.paths.FileKeys;
import dev.deltalog.runtime.internal.table.SnapshotImpl;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** The difference between the older version's files and what later actions make of them. */
final class NetChanges implements AutoCloseable {
    /** The number of a file of the older version, which sorts before every later action. */
    private static final long OLDER = -1;

    private final TableContext table;
    private final long version;
    private final SpillFile spill;
    private final ActionSorter byPath;
    private long count;

    private NetChanges(Snapshot newer) {
        this.version = newer.getVersion();
        this.table = SnapshotImpl.stateOf(newer).table();
        this.spill = SpillFile.forActions(table.budget());
        this.byPath = ActionSorter.byPath(table, spill);
    }

    private static NetChanges filled(Snapshot newer, Consumer<NetChanges> fill) {
        NetChanges net = new NetChanges(newer);
        try {
            fill.accept(net);
            return net;
        } catch (RuntimeException e) {
            net.close();
            throw e;
        }
    }

    /** Compares every file of the two versions. */
    static NetChanges ofFiles(Snapshot older, Snapshot newer) {
        return filled(newer, net -> {
            net.startWith(older, file -> true);
            net.addFiles(newer);
        });
    }

    /** As if every file were added to an empty table. */
    static NetChanges ofAllFiles(Snapshot snapshot) {
        return filled(snapshot, net -> net.addFiles(snapshot));
    }

    private void startWith(Snapshot older, Predicate<AddFile> mayHaveChanged) {
        try (Stream<AddFile> files = older.files()) {
            files.filter(mayHaveChanged).forEach(file -> byPath.add(OLDER, file));
        }
    }

    private void addFiles(Snapshot snapshot) {
        try (Stream<AddFile> files = snapshot.files()) {
            files.forEach(this::add);
        }
    }

    /**
     * Compares only the files that the commits between name. A commit does not show whether a file was live before it, so the
     * older version is listed too. Empty if the commits are gone.
     */
    static Optional<NetChanges> ofCommits(Snapshot older, Snapshot newer) {
        try {
            return Optional.of(filled(newer, net -> net.addCommitsAfter(older)));
        } catch (OffsetExpiredException e) {
            return Optional.empty();
        }
    }

    private void addCommitsAfter(Snapshot older) {
        FileKeys fileKeys = table.fileKeys();
        FileKeySet named = new FileKeySet(table.budget());
        Batches<FileAction> actions =
                Cursors.peek(new CommitCursor(older).filesUpTo(version), action -> named.add(fileKeys.of(action)));
        Cursors.forEach(table.workers().ahead(actions), this::add);
        if (!named.isEmpty()) {
            startWith(older, file -> named.contains(fileKeys.of(file)));
        }
    }

    private void add(FileAction action) {
        byPath.add(count++, action);
    }

    /** The changes by path. */
    Stream<FileChange> stream() {
        return byPath.groups(Item::key, table.workers()).mapMulti(this::ofPath);
    }

    @Override
    public void close() {
        spill.close();
    }

    private void ofPath(List<Item> path, Consumer<FileChange> changes) {
        // Most paths are only added.
        if (path.size() == 1 && path.get(0).number() != OLDER && path.get(0).action() instanceof AddFile add) {
            changes.accept(FileChange.builder()
                    .version(version)
                    .added(add.withDataChange(true))
                    .build());
            return;
        }
        Map<Optional<String>, AddFile> before = new LinkedHashMap<>();
        Map<Optional<String>, FileAction> after = new LinkedHashMap<>();
        for (Item item : path) {
            Optional<String> vector = ChangeOrder.vectorId(item.action());
            if (item.number() == OLDER) {
                before.put(vector, (AddFile) item.action());
            } else {
                after.put(vector, item.action());
            }
        }
        Deque<RemoveFile> removed = new ArrayDeque<>();
        Deque<AddFile> added = new ArrayDeque<>();
        before.forEach((vector, old) -> {
            FileAction last = after.get(vector);
            if (last instanceof AddFile add && hasSameContent(old, add)) {
                after.remove(vector);
            } else {
                // A logged remove may lack the file's size and statistics.
                removed.add(old.remove()
                        .withDeletionTimestamp(
                                last instanceof RemoveFile logged ? logged.getDeletionTimestamp() : Optional.empty()));
            }
        });
        for (FileAction last : after.values()) {
            if (last instanceof AddFile add) {
                added.add(add.withDataChange(true));
            }
        }

        while (!removed.isEmpty() || !added.isEmpty()) {
            changes.accept(FileChange.builder()
                    .version(version)
                    .removed(Optional.ofNullable(removed.poll()))
                    .added(Optional.ofNullable(added.poll()))
                    .build());
        }
    }

    /** New statistics or tags do not change a file, but a writer may also have overwritten it. */
    private static boolean hasSameContent(AddFile old, AddFile add) {
        return old.getSize() == add.getSize()
                && (old.getStats().equals(add.getStats())
                        || old.numLogicalRecords()
                                .flatMap(rows -> add.numLogicalRecords().map(rows::equals))
                                .orElse(true));
    }
}

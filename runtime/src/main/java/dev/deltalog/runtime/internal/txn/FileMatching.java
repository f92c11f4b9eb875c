package dev.deltalog.runtime.internal.txn;

import dev.deltalog.model.AddFile;
import dev.deltalog.model.DeltaLogException;
import dev.deltalog.model.FileAction;
import dev.deltalog.model.RemoveFile;
import dev.deltalog.model.internal.json.RemoveFileCopier;
import dev.deltalog.runtime.CorruptLogException;
import dev.deltalog.runtime.TableNotFoundException;
import dev.deltalog.runtime.internal.checksum.FileCounter;
import dev.deltalog.runtime.internal.paths.FileKeySet;
import dev.deltalog.runtime.internal.paths.LogPaths;
import dev.deltalog.runtime.internal.protocol.Feature;
import dev.deltalog.runtime.internal.protocol.rules.ProposedCommit;
import dev.deltalog.runtime.internal.skipping.FileFilter;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Finds the live files that a commit removes or adds again, and makes its actions agree with them. The table is read
 * only for a path that neither a scan of the transaction nor the checksum has settled, and never for a plain append to
 * a large table that cannot have deletion vectors.
 */
final class FileMatching {
    private final PendingTransaction transaction;
    private final KnownFiles known;

    /** The canonical paths in the checksum's {@code allFiles}, if it has them. They only say what is worth looking up. */
    private final @Nullable Set<String> listedPaths;

    private final Map<String, List<AddFile>> wanted = new HashMap<>();
    private final List<String> wantedPaths = new ArrayList<>();

    private FileMatching(PendingTransaction transaction) {
        this.transaction = transaction;
        this.known = transaction.reads().known();
        this.listedPaths = transaction
                .snapshot()
                .checksum()
                .flatMap(FileCounter::listedFiles)
                .map(files -> files.stream()
                        .map(file -> transaction.snapshot().pathKey(file.getPath()))
                        .collect(Collectors.toSet()))
                .orElse(null);
    }

    static void match(PendingTransaction transaction, CommitActions actions) {
        FileMatching matching = new FileMatching(transaction);
        transaction.withUnknownFields().forEach(matching::wantBothSpellings);
        // Beside adds, a remove that misses leaves rows in the table twice, so no promise stands for the look-up.
        boolean trusted = transaction.isVouchedFor()
                && actions.adds.isEmpty()
                && actions.changeFiles.isEmpty()
                && transaction.withUnknownFields().isEmpty();
        actions.removes.forEach(remove -> matching.settleRemove(remove, trusted));
        actions.adds.forEach(matching::settleAdd);
        if (matching.wanted.isEmpty() && matching.mayRepeatBesideVector(actions)) {
            actions.adds.forEach(matching::wantBothSpellings);
        }
        if (!matching.wanted.isEmpty()) {
            matching.lookUp(actions);
        }
        actions.removes.replaceAll(matching::agree);
        actions.adds.replaceAll(matching::agree);
        actions.changeFiles.replaceAll(file -> file.withPath(matching.newPath(file)));
    }

    private void settleRemove(RemoveFile remove, boolean trusted) {
        if (trusted && KnownFiles.isDescriptive(remove) && known.at(remove.getPath()) == null) {
            known.put(remove.getPath(), List.of(KnownFiles.describedBy(remove)));
        } else {
            wantBothSpellings(remove);
        }
    }

    private void settleAdd(AddFile add) {
        boolean looksCommitted = !add.isDataChange()
                || add.getDeletionVector().isPresent()
                || add.getBaseRowId().isPresent();
        boolean isListed = listedPaths != null
                && (listedPaths.contains(transaction.snapshot().pathKey(add.getPath()))
                        || listedPaths.contains(transaction.snapshot().pathKey(newPath(add))));
        if (isListed || (looksCommitted && !transaction.isVouchedFor())) {
            wantBothSpellings(add);
        }
    }

    /**
     * An append that is sent again replaces its file, unless that has gained a deletion vector. Then both would be live. A file
     * without one counts too, since a concurrent delete may give it one. Only keys are held, as an append may be huge.
     */
    private boolean mayRepeatBesideVector(CommitActions actions) {
        ReadSnapshot snapshot = transaction.snapshot();
        if (snapshot.isNew()
                || listedPaths != null
                || transaction.isVouchedFor()
                || !Feature.DELETION_VECTORS.isSupported(snapshot.state().protocol())) {
            return false;
        }
        FileKeySet added = new FileKeySet(snapshot.table().budget());
        LikelyPartitions partitions = new LikelyPartitions(snapshot.state());
        try {
            actions.adds.stream().filter(add -> !isKnown(add)).forEach(add -> {
                added.add(snapshot.fileKey(add));
                added.add(snapshot.fileKey(add.withPath(newPath(add))));
                partitions.add(add.getPath(), add.getPartitionValues());
            });
            if (added.isEmpty()) {
                return false;
            }
            try (Stream<AddFile> files = snapshot.files(partitions.filter().orElse(null), false)) {
                return files.anyMatch(
                        live -> added.contains(snapshot.fileKey(live.withDeletionVector(Optional.empty()))));
            }
        } catch (CorruptLogException | TableNotFoundException unreadable) {
            // Damage stops readers and not appends, and publishing notices a table that is gone.
            return false;
        } catch (DeltaLogException unfilterable) {
            // The look-up does without a filter, and reports a failure of the store.
            return true;
        }
    }

    /** An earlier commit of ours may have logged the same path relative to the root. */
    private void wantBothSpellings(FileAction file) {
        if (known.at(file.getPath()) != null) {
            return;
        }
        for (String path : List.of(file.getPath(), newPath(file))) {
            if (known.at(path) == null
                    && wanted.putIfAbsent(transaction.snapshot().pathKey(path), new ArrayList<>(1)) == null) {
                wantedPaths.add(path);
            }
        }
    }

    /** Reads the partitions that the actions name, and the whole table only if a file that should be live is not there. */
    private void lookUp(CommitActions actions) {
        // Statistics are the largest part of a checkpoint, and only the row counts of a rearrangement need them.
        boolean withStats = actions.removes.stream()
                .anyMatch(remove -> !remove.isDataChange() && remove.getStats().isEmpty());
        Set<String> expected = new HashSet<>(wanted.keySet());
        // The table is read anyway, so the other adds are settled for free.
        actions.adds.forEach(this::wantBothSpellings);
        boolean isSmall = listedPaths != null || transaction.snapshot().isNew();
        // The next checksum needs to know that a new file is new, which only the whole table shows.
        boolean needsWholeTable = wanted.size() > expected.size()
                && !transaction.isVouchedFor()
                && transaction.snapshot().checksum().isPresent();
        boolean allFound = !isSmall && !needsWholeTable && findInTheirPartitions(actions, expected, withStats);
        if (!allFound) {
            wanted.values().forEach(List::clear);
            find(null, withStats);
        }
        for (String path : wantedPaths) {
            if (!allFound
                    || !found(path).isEmpty()
                    || expected.contains(transaction.snapshot().pathKey(path))) {
                known.put(path, found(path));
            }
        }
    }

    private boolean findInTheirPartitions(CommitActions actions, Set<String> expected, boolean withStats) {
        try {
            LikelyPartitions partitions =
                    new LikelyPartitions(transaction.snapshot().state());
            actions.removes.forEach(remove -> partitions.add(remove.getPath(), remove.getPartitionValues()));
            actions.adds.forEach(add -> partitions.add(add.getPath(), add.getPartitionValues()));
            partitions.filter().ifPresent(filter -> find(filter, withStats));
        } catch (DeltaLogException unfilterable) {
            // A malformed partition value must not keep anyone from removing its file.
            return false;
        }
        return Stream.<FileAction>concat(actions.removes.stream(), actions.adds.stream())
                .filter(file -> expected.contains(transaction.snapshot().pathKey(file.getPath())))
                .allMatch(file -> !found(file.getPath()).isEmpty()
                        || !found(newPath(file)).isEmpty());
    }

    private void find(@Nullable FileFilter filter, boolean withStats) {
        try (Stream<AddFile> files = transaction.snapshot().files(filter, withStats)) {
            files.forEach(file -> {
                List<AddFile> found = wanted.get(transaction.snapshot().pathKey(file.getPath()));
                if (found != null) {
                    found.add(file);
                }
            });
        }
    }

    private List<AddFile> found(String path) {
        return wanted.getOrDefault(transaction.snapshot().pathKey(path), List.of());
    }

    private Optional<AddFile> liveFile(FileAction file) {
        List<AddFile> live = known.at(file.getPath());
        if (live != null && live.isEmpty()) {
            live = known.at(newPath(file));
        }
        return live == null ? Optional.empty() : live.stream().findFirst();
    }

    /** Some readers match a remove to its add byte for byte, and expire one that has no timestamp at once. */
    private RemoveFile agree(RemoveFile given) {
        RemoveFile remove =
                given.withDeletionTimestamp(given.getDeletionTimestamp().orElseGet(transaction.snapshot()::now));
        return liveFile(remove).map(live -> completed(remove, live)).orElseGet(() -> unmatched(remove));
    }

    /** Readers of the change data feed need the size and the partition values. */
    private static RemoveFile completed(RemoveFile remove, AddFile live) {
        boolean isPathAlone =
                remove.getSize().isEmpty() && remove.getDeletionVector().isEmpty();
        return RemoveFileCopier.completed(remove, live)
                .withPath(live.getPath())
                .withExtendedFileMetadata(true)
                .withPartitionValues(live.getPartitionValues())
                .withSize(live.getSize())
                .withDeletionVector(isPathAlone ? live.getDeletionVector() : remove.getDeletionVector())
                .withBaseRowId(live.getBaseRowId())
                .withDefaultRowCommitVersion(live.getDefaultRowCommitVersion());
    }

    /** Without a live file to complete it from, a remove must not promise more than it has. */
    private RemoveFile unmatched(RemoveFile given) {
        RemoveFile remove = given.withPath(isKnown(given) ? newPath(given) : given.getPath());
        if (remove.getExtendedFileMetadata().equals(Optional.of(false))) {
            return remove.withPartitionValues(null).withTags(null);
        }
        boolean isIncomplete =
                remove.getPartitionValues() == null || remove.getSize().isEmpty();
        return remove.isExtendedFileMetadata() && isIncomplete ? remove.withExtendedFileMetadata(false) : remove;
    }

    private boolean isKnown(FileAction file) {
        return known.at(file.getPath()) != null;
    }

    private AddFile agree(AddFile add) {
        Optional<AddFile> live = liveFile(add);
        if (live.isEmpty()) {
            return add.withPath(newPath(add));
        }
        transaction.reads().restated(live.get());
        // An append that is sent twice brings no rows, and streams must not deliver them again.
        boolean repeats = add.getSize() == live.get().getSize()
                && ProposedCommit.haveSameVector(
                        add.getDeletionVector(), live.get().getDeletionVector());
        return add.withPath(live.get().getPath())
                .withDataChange(add.isDataChange() && !repeats)
                .withBaseRowId(live.get().getBaseRowId())
                .withDefaultRowCommitVersion(live.get().getDefaultRowCommitVersion());
    }

    private String newPath(FileAction file) {
        return LogPaths.forNewFile(transaction.snapshot().table().root(), file.getPath());
    }
}

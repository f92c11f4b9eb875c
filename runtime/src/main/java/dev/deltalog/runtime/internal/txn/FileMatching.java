package dev.deltalog.runtime.internal.txn;

import dev.deltalog.model.AddFile;
import dev.deltalog.model.FileAction;
import dev.deltalog.model.RemoveFile;
import dev.deltalog.runtime.internal.checksum.Fingerprints;
import dev.deltalog.runtime.internal.checksum.KnownFiles;
import dev.deltalog.runtime.internal.checksum.LiveFile;
import dev.deltalog.runtime.internal.paths.LogPaths;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Finds the live files that a commit removes or adds again, and makes its actions agree with them. The table is read
 * only for a path that neither a scan of the transaction nor the checksum has settled, and never for a plain append to
 * a large table.
 */
final class FileMatching {
    private final PendingTransaction draft;
    private final KnownFiles known;
    private final @Nullable Fingerprints prints;
    private final Map<String, List<LiveFile>> wanted = new HashMap<>();
    private final List<String> wantedPaths = new ArrayList<>();

    private FileMatching(PendingTransaction draft) {
        this.draft = draft;
        this.known = draft.reads.known();
        this.prints = draft.base.fingerprints();
    }

    static void match(PendingTransaction draft, CommitActions actions) {
        FileMatching matching = new FileMatching(draft);
        actions.removes.forEach(matching::settleRemove);
        actions.adds.forEach(matching::settleAdd);
        if (!matching.wanted.isEmpty()) {
            // The table is read anyway, so the other adds are settled for free.
            actions.adds.forEach(matching::wantBothSpellings);
            matching.lookUp();
        }
        actions.removes.replaceAll(matching::agree);
        actions.adds.replaceAll(matching::agree);
        actions.changeFiles.replaceAll(file -> file.withPath(matching.newPath(file)));
    }

    private void settleRemove(RemoveFile remove) {
        Optional<LiveFile> proven =
                LiveFile.claimedBy(remove).filter(file -> prints != null ? prints.holds(file) : draft.vouched);
        if (proven.isPresent() && known.at(remove.getPath()) == null) {
            known.put(remove.getPath(), List.of(proven.get()));
        } else {
            wantBothSpellings(remove);
        }
    }

    private void settleAdd(AddFile add) {
        boolean looksCommitted = !add.isDataChange()
                || add.getDeletionVector().isPresent()
                || add.getBaseRowId().isPresent();
        if (prints != null || (looksCommitted && !draft.vouched)) {
            wantBothSpellings(add);
        }
    }

    /** An earlier commit of ours may have logged the same path relative to the root. */
    private void wantBothSpellings(FileAction file) {
        if (known.at(file.getPath()) != null) {
            return;
        }
        for (String path : List.of(file.getPath(), newPath(file))) {
            if (prints != null && !prints.mayHoldPath(path)) {
                known.put(path, List.of());
            } else if (known.at(path) == null
                    && wanted.putIfAbsent(draft.base.pathKey(path), new ArrayList<>(1)) == null) {
                wantedPaths.add(path);
            }
        }
    }

    private void lookUp() {
        try (Stream<AddFile> files = draft.base.files(null, false)) {
            files.forEach(file -> {
                List<LiveFile> found = wanted.get(draft.base.pathKey(file.getPath()));
                if (found != null) {
                    found.add(LiveFile.of(file));
                }
            });
        }
        wantedPaths.forEach(path -> known.put(path, Objects.requireNonNull(wanted.get(draft.base.pathKey(path)))));
    }

    private Optional<LiveFile> liveFile(FileAction file) {
        List<LiveFile> live = known.at(file.getPath());
        if (live != null && live.isEmpty()) {
            live = known.at(newPath(file));
        }
        return live == null ? Optional.empty() : live.stream().findFirst();
    }

    /** Some readers match a remove to its add byte for byte, and expire one that has no timestamp at once. */
    private RemoveFile agree(RemoveFile remove) {
        RemoveFile agreed =
                remove.getDeletionTimestamp().isPresent() ? remove : remove.withDeletionTimestamp(draft.base.now());
        if (remove.getExtendedFileMetadata().equals(Optional.of(false))) {
            agreed = agreed.withPartitionValues(null).withTags(null);
        } else if (remove.isExtendedFileMetadata()
                && (remove.getPartitionValues() == null || remove.getSize().isEmpty())) {
            agreed = agreed.withExtendedFileMetadata(false);
        }
        Optional<LiveFile> live = liveFile(remove);
        return live.isEmpty()
                ? agreed.withPath(isKnown(remove) ? newPath(remove) : remove.getPath())
                : agreed.withPath(live.get().loggedPath())
                        .withBaseRowId(live.get().baseRowId())
                        .withDefaultRowCommitVersion(live.get().rowCommitVersion());
    }

    private boolean isKnown(FileAction file) {
        return known.at(file.getPath()) != null;
    }

    private AddFile agree(AddFile add) {
        Optional<LiveFile> live = liveFile(add);
        if (live.isEmpty()) {
            return add.withPath(newPath(add));
        }
        draft.reads.restated(live.get().loggedPath());
        return add.withPath(live.get().loggedPath())
                .withBaseRowId(live.get().baseRowId())
                .withDefaultRowCommitVersion(live.get().rowCommitVersion());
    }

    private String newPath(FileAction file) {
        return LogPaths.forNewFile(draft.base.table().root(), file.getPath());
    }
}

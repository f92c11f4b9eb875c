package dev.deltalog.runtime.internal.snapshot;

import dev.deltalog.model.CommitInfo;
import dev.deltalog.model.FileAction;
import dev.deltalog.model.SingleAction;
import dev.deltalog.runtime.internal.io.IoFailures;
import dev.deltalog.runtime.internal.io.Storage;
import dev.deltalog.runtime.internal.io.StoredFile;
import dev.deltalog.runtime.internal.io.concurrent.Batches;
import dev.deltalog.runtime.internal.io.concurrent.Cursors;
import dev.deltalog.runtime.internal.io.concurrent.HeapShare;
import dev.deltalog.runtime.internal.io.concurrent.MemoryBudget;
import dev.deltalog.runtime.internal.log.CommitFile;
import dev.deltalog.runtime.internal.log.JsonLogFiles;
import dev.deltalog.runtime.internal.log.ReversedCommit;
import java.io.IOException;
import java.io.InputStream;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Reads one commit or compaction for a snapshot. A small file is decoded once and kept in memory. */
final class CommitFileReader {
    private final Storage storage;
    private final CommitFile commitFile;
    private final boolean retains;
    private final Set<String> unknownActions = ConcurrentHashMap.newKeySet();
    private volatile @Nullable List<SingleAction> retained;
    private volatile @Nullable List<SingleAction> knownNonFileActions;

    CommitFileReader(Storage storage, CommitFile commitFile, boolean retains) {
        this.storage = storage;
        this.commitFile = commitFile;
        this.retains = retains;
    }

    CommitFile commitFile() {
        return commitFile;
    }

    MemoryBudget budget() {
        return storage.budget();
    }

    /** A larger file is never held in memory whole. */
    boolean fitsInMemory() {
        return commitFile.file().size() <= budget().bytes(HeapShare.WHOLE_COMMIT)
                || commitFile.file().inlineContent() != null;
    }

    boolean retains() {
        return retains;
    }

    boolean isInMemory() {
        return retained != null;
    }

    /** Takes what the writer knows in place of reading it. */
    void learn(KnownCommit known) {
        Optional<StoredFile> text = retains ? known.inMemory(commitFile.file()) : Optional.empty();
        text.ifPresentOrElse(
                file -> retained = Cursors.toList(stream(file)), () -> knownNonFileActions = known.nonFileActions());
    }

    /** The commit's {@code commitInfo}. A small file is read whole, so that a replay need not fetch it again. */
    Optional<CommitInfo> commitInfo() {
        return retains || knownNonFileActions != null
                ? readNonFileActions().stream()
                        .flatMap(line -> line.getCommitInfo().stream())
                        .findFirst()
                : JsonLogFiles.commitInfo(storage, commitFile.file());
    }

    /** Returns all the actions. The caller must not change the list. */
    List<SingleAction> readAll() {
        List<SingleAction> actions = retained;
        if (actions == null) {
            actions = Cursors.toList(stream());
            retained = retains ? actions : null;
        }
        return actions;
    }

    Batches<SingleAction> stream() {
        return stream(commitFile.file());
    }

    /** Gives what can be read from the last action backwards, and then what {@code otherwise} gives if that is not all. */
    <T> Batches<T> readBackwards(Function<List<SingleAction>, List<T>> convert, Supplier<Batches<T>> otherwise) {
        ReversedCommit reversed = new ReversedCommit(storage, commitFile.file());
        return Cursors.concat(List.of(
                () -> Cursors.mapBatches(notingUnknown(reversed), convert),
                () -> reversed.isComplete() ? Cursors.of(List.of()) : otherwise.get()));
    }

    private Batches<SingleAction> stream(StoredFile file) {
        return notingUnknown(JsonLogFiles.replayedActions(storage, file));
    }

    private Batches<SingleAction> notingUnknown(Batches<SingleAction> lines) {
        return Cursors.peek(lines, line -> {
            if (!line.getUnknownFields().isEmpty()) {
                unknownActions.addAll(line.getUnknownFields().names());
            }
        });
    }

    /** The names of the unknown actions in the file. They are complete once all its actions have been read. */
    Set<String> unknownActions() {
        return unknownActions;
    }

    /** Returns the non-file actions in order. For a file that is kept in memory, it returns the file actions too. */
    List<SingleAction> readNonFileActions() {
        List<SingleAction> known = knownNonFileActions;
        if (known != null) {
            return known;
        }
        return retains ? readAll() : scan().orElseGet(this::readAllButFiles);
    }

    private Optional<List<SingleAction>> scan() {
        try (InputStream bytes = storage.open(commitFile.file())) {
            return NonFileActionScanner.scan(bytes);
        } catch (IOException e) {
            throw IoFailures.reading(commitFile.file(), e);
        }
    }

    private List<SingleAction> readAllButFiles() {
        return Cursors.toList(Cursors.mapBatches(stream(), batch -> {
            batch.removeIf(line -> line.unwrap() instanceof FileAction);
            return batch;
        }));
    }
}

package dev.deltalog.runtime.internal.snapshot;

import dev.deltalog.model.FileAction;
import dev.deltalog.model.SingleAction;
import dev.deltalog.runtime.internal.io.IoFailures;
import dev.deltalog.runtime.internal.io.Storage;
import dev.deltalog.runtime.internal.io.concurrent.Batches;
import dev.deltalog.runtime.internal.io.concurrent.Cursors;
import dev.deltalog.runtime.internal.log.CommitFile;
import dev.deltalog.runtime.internal.log.JsonLogFiles;
import java.io.IOException;
import java.io.InputStream;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Reads one commit or compaction for a snapshot. A small one is decoded once and kept, to save later round trips. */
final class CommitFileReader {
    private final Storage storage;
    private final CommitFile delta;
    private final boolean retains;
    private volatile @Nullable List<SingleAction> retained;

    CommitFileReader(Storage storage, CommitFile delta, boolean retains) {
        this.storage = storage;
        this.delta = delta;
        this.retains = retains;
    }

    CommitFile delta() {
        return delta;
    }

    boolean retains() {
        return retains;
    }

    boolean isInMemory() {
        return retained != null;
    }

    /** All actions, in a list that must not be changed. */
    List<SingleAction> readAll() {
        List<SingleAction> actions = retained;
        if (actions == null) {
            actions = Cursors.toList(stream());
            retained = retains ? actions : null;
        }
        return actions;
    }

    Batches<SingleAction> stream() {
        return JsonLogFiles.replayedActions(storage, delta.file());
    }

    /** At least the actions that are not about a file, in order. */
    List<SingleAction> readTableActions() {
        return retains ? readAll() : sift().orElseGet(this::readAllButFiles);
    }

    private Optional<List<SingleAction>> sift() {
        try (InputStream bytes = storage.open(delta.file())) {
            return NonFileActionScanner.sift(bytes);
        } catch (IOException e) {
            throw IoFailures.reading(delta.file(), e);
        }
    }

    private List<SingleAction> readAllButFiles() {
        return Cursors.toList(Cursors.mapBatches(stream(), batch -> {
            batch.removeIf(line -> line.unwrap() instanceof FileAction);
            return batch;
        }));
    }
}

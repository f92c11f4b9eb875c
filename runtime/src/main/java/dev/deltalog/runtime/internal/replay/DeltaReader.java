package dev.deltalog.runtime.internal.replay;

import dev.deltalog.model.FileAction;
import dev.deltalog.model.SingleAction;
import dev.deltalog.runtime.internal.concurrent.Batches;
import dev.deltalog.runtime.internal.concurrent.Cursors;
import dev.deltalog.runtime.internal.segment.Delta;
import dev.deltalog.runtime.internal.segment.JsonLogFiles;
import dev.deltalog.runtime.internal.storage.Storage;
import java.io.IOException;
import java.io.InputStream;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Reads one commit or compaction for a snapshot. A small one is decoded once and kept, to save later round trips. */
final class DeltaReader {
    private final Storage storage;
    private final Delta delta;
    private final boolean retains;
    private volatile @Nullable List<SingleAction> retained;

    DeltaReader(Storage storage, Delta delta, boolean retains) {
        this.storage = storage;
        this.delta = delta;
        this.retains = retains;
    }

    Delta delta() {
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
        try (InputStream bytes = JsonLogFiles.open(storage, delta.file())) {
            return LineSieve.sift(bytes);
        } catch (IOException e) {
            throw JsonLogFiles.failure(delta.file(), e);
        }
    }

    private List<SingleAction> readAllButFiles() {
        return Cursors.toList(Cursors.mapBatches(stream(), batch -> {
            batch.removeIf(line -> line.unwrap() instanceof FileAction);
            return batch;
        }));
    }
}

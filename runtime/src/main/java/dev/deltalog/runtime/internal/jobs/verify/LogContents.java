package dev.deltalog.runtime.internal.jobs.verify;

import dev.deltalog.model.SingleAction;
import dev.deltalog.runtime.CorruptLogException;
import dev.deltalog.runtime.internal.checkpoint.BoundsCheck;
import dev.deltalog.runtime.internal.checkpoint.CheckpointSlice;
import dev.deltalog.runtime.internal.checkpoint.OpenCheckpoint;
import dev.deltalog.runtime.internal.io.StoredFile;
import dev.deltalog.runtime.internal.io.concurrent.Cursors;
import dev.deltalog.runtime.internal.log.JsonLogFiles;
import dev.deltalog.runtime.internal.log.ListedCheckpoint;
import dev.deltalog.runtime.internal.log.TableContext;
import dev.deltalog.runtime.internal.paths.FileKeys;
import java.util.function.Consumer;

/** Reads whole log files. Unlike a snapshot it never ignores damage, which is always a {@link CorruptLogException}. */
record LogContents(TableContext table) {
    FileKeys fileKeys() {
        return table.fileKeys();
    }

    void forEachLine(StoredFile file, Consumer<SingleAction> action) {
        Cursors.forEach(JsonLogFiles.actions(table.storage(), file), action);
    }

    OpenCheckpoint open(ListedCheckpoint checkpoint) {
        return OpenCheckpoint.open(table, checkpoint);
    }

    /** Also describes each footer and each sidecar's tags that the rows contradict. */
    PlainState stateOf(OpenCheckpoint checkpoint, long version, Consumer<String> wrongBounds) {
        PlainState state = new PlainState(table);
        state.begin(version);
        checkpoint.nonFileActions().forEach(state::apply);
        BoundsCheck bounds = new BoundsCheck(table.storage(), checkpoint, state.definition());
        for (CheckpointSlice slice : checkpoint.slices()) {
            bounds.read(slice, state::addOnce);
            // Tombstones expire, so they cannot be compared. They are decoded only to find damage.
            Cursors.forEach(slice.removes(table.storage()), tombstone -> {});
        }
        bounds.faults().forEach(wrongBounds);
        return state;
    }

    /** The failure's message, with files named relative to the log. */
    String describe(CorruptLogException failure) {
        return String.valueOf(failure.getMessage()).replace(table.logPath() + "/", "");
    }
}

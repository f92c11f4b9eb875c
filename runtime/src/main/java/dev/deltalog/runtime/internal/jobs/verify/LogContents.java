package dev.deltalog.runtime.internal.jobs.verify;

import dev.deltalog.model.SingleAction;
import dev.deltalog.runtime.CorruptLogException;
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

    /** All of a checkpoint but its files. */
    PlainState nonFileState(OpenCheckpoint checkpoint, long version) {
        PlainState state = new PlainState(table);
        state.begin(version);
        checkpoint.nonFileActions().forEach(state::apply);
        return state;
    }

    /** The failure's message, with files named relative to the log. */
    String describe(CorruptLogException failure) {
        return String.valueOf(failure.getMessage()).replace(table.logPath() + "/", "");
    }
}

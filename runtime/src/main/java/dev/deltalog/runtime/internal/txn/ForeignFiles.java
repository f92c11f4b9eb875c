package dev.deltalog.runtime.internal.txn;

import dev.deltalog.model.AddFile;
import dev.deltalog.runtime.internal.io.concurrent.Lazy;
import dev.deltalog.runtime.internal.log.TableContext;
import dev.deltalog.runtime.internal.paths.LogPaths;

/** Keeps a commit from taking in another table's file, which that table's vacuum would delete. A clone leaves a marker instead. */
final class ForeignFiles {
    private final TableContext table;
    private final EnclosingTables otherTables;
    private final Lazy<NamedFiles> removed;

    ForeignFiles(ReadSnapshot snapshot, CommitActions actions) {
        this.table = snapshot.table();
        this.otherTables = new EnclosingTables(table);
        this.removed = new Lazy<>(() -> new NamedFiles(snapshot, actions.removes));
    }

    /** A path that the commit also removes only gets a new deletion vector, as in a clone. */
    AddFile checked(AddFile add) {
        if ((LogPaths.isAbsolute(add.getPath()) || add.getPath().startsWith("../"))
                && !removed.get().hasPath(add)) {
            otherTables.checkIsInNone(table.locate(add.getPath()));
        }
        return add;
    }
}

package dev.deltalog.runtime.internal.log;

import dev.deltalog.runtime.files.FileNames;
import dev.deltalog.runtime.internal.io.StoredFile;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;

/**
 * The files that one listing of a range of versions gave.
 *
 * @param passedEnd whether the store lists in order and showed a name beyond the range, so that it cannot have stopped short
 */
record ListedNames(List<StoredFile> files, boolean passedEnd) {
    static ListedNames of(TableContext table, long firstVersion, long lastVersion) {
        String end = FileNames.listingPrefix(Math.max(0, lastVersion)) + Character.MAX_VALUE;
        AtomicBoolean passedEnd = new AtomicBoolean();
        List<StoredFile> files = table.storage().list(table.logPath(), FileNames.listingPrefix(firstVersion), file -> {
            passedEnd.set(file.name().compareTo(end) >= 0);
            return !passedEnd.get();
        });
        return new ListedNames(
                files,
                passedEnd.get()
                        && table.storage().listsFromName(table.logPath())
                        && !table.storage().store().keepsNames(table.logPath()));
    }
}

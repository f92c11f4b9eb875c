package dev.deltalog.runtime.internal.jobs;

import dev.deltalog.model.AddFile;
import dev.deltalog.runtime.LogProblemKind;

/**
 * A data file or a deletion vector file that is not as an add describes it.
 *
 * @param file its path, as a log would spell it
 * @param isGone whether the store said "not found", and nothing suggests that the file is merely misnamed
 */
public record FileFault(AddFile add, LogProblemKind kind, String file, String message, boolean isGone) {
    static FileFault lost(AddFile add) {
        return new FileFault(add, LogProblemKind.MISSING_DATA_FILE, add.getPath(), add.getPath() + " is missing", true);
    }

    /** Whether the add's rows are lost for good. */
    public boolean lostData() {
        return isGone && kind == LogProblemKind.MISSING_DATA_FILE;
    }
}

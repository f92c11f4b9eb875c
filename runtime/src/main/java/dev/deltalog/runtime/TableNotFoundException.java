package dev.deltalog.runtime;

import dev.deltalog.model.DeltaLogException;

/**
 * There is no table at a path: it has no log directory, or one without any commit. A snapshot also throws this if its
 * table has since been dropped and recreated.
 */
public final class TableNotFoundException extends DeltaLogException {
    private static final long serialVersionUID = 1L;

    /** Creates a failure whose message names the path. */
    public TableNotFoundException(String message) {
        super(message);
    }
}

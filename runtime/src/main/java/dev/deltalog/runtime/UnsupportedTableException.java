package dev.deltalog.runtime;

import dev.deltalog.model.DeltaLogException;

/**
 * The table's protocol does not allow the operation. The table may have a version or feature that this library does not
 * know, need a catalog, or lack a feature that the commit uses. Or it may require something of rows, and the commit has
 * not declared that they meet it.
 */
public final class UnsupportedTableException extends DeltaLogException {
    private static final long serialVersionUID = 1L;

    /** Creates a failure whose message names the version or feature. */
    public UnsupportedTableException(String message) {
        super(message);
    }
}

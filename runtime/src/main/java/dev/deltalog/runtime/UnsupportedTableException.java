package dev.deltalog.runtime;

import dev.deltalog.model.DeltaLogException;

/**
 * The table's protocol forbids what was asked: it names a version or a feature that this library does not know, needs
 * a catalog, puts duties on rows that the caller has not declared met, or lacks a feature that a commit uses.
 */
public final class UnsupportedTableException extends DeltaLogException {
    private static final long serialVersionUID = 1L;

    /** Creates a failure whose message names the version or feature. */
    public UnsupportedTableException(String message) {
        super(message);
    }
}

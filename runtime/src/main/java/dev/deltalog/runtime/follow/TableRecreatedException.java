package dev.deltalog.runtime.follow;

import dev.deltalog.model.DeltaLogException;

/** The table at a location is not the one that an offset or a snapshot belongs to: it has another id. */
public final class TableRecreatedException extends DeltaLogException {
    private static final long serialVersionUID = 1L;

    /** Creates one with a message that names both ids. */
    public TableRecreatedException(String message) {
        super(message);
    }
}

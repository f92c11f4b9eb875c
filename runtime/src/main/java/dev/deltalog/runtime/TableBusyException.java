package dev.deltalog.runtime;

import dev.deltalog.model.DeltaLogException;

/** A job was refused or stopped, because another is at work on the same files. Nothing is damaged, and it can be tried again. */
public final class TableBusyException extends DeltaLogException {
    /** Creates one with a message that names the other job. */
    public TableBusyException(String message) {
        super(message);
    }
}

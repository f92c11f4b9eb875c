package dev.deltalog.runtime;

import dev.deltalog.model.DeltaLogException;
import java.io.IOException;

/** The file system failed, which says nothing about the table's health. Trying again may succeed. */
public final class StorageException extends DeltaLogException {
    private static final long serialVersionUID = 1L;

    /** Creates a failure whose message names the file and what was being done to it. */
    public StorageException(String message, IOException cause) {
        super(message + ": " + cause, cause);
    }
}

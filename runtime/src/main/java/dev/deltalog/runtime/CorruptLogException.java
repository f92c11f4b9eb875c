package dev.deltalog.runtime;

import dev.deltalog.model.DeltaLogException;
import org.jspecify.annotations.Nullable;

/** A file that the table needs is missing or damaged. Trying again will not help until it is restored. */
public final class CorruptLogException extends DeltaLogException {
    private static final long serialVersionUID = 1L;

    /** Creates a failure whose message names the file or version. */
    public CorruptLogException(String message) {
        super(message);
    }

    /** Creates a failure with the error that revealed the damage as its cause. */
    public CorruptLogException(String message, @Nullable Throwable cause) {
        super(message, cause);
    }
}

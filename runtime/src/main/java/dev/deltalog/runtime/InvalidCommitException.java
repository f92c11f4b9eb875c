package dev.deltalog.runtime;

import dev.deltalog.model.DeltaLogException;
import org.jspecify.annotations.Nullable;

/** The transaction breaks a rule of the protocol. Nothing was written. */
public final class InvalidCommitException extends DeltaLogException {
    private static final long serialVersionUID = 1L;

    /** Creates a failure whose message names the action and the rule. */
    public InvalidCommitException(String message) {
        super(message);
    }

    /** Creates a failure with the error that revealed the fault as its cause. */
    public InvalidCommitException(String message, @Nullable Throwable cause) {
        super(message, cause);
    }
}

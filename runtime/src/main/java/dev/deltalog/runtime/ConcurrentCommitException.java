package dev.deltalog.runtime;

import dev.deltalog.model.DeltaLogException;

/** A concurrent commit prevented this one, and nothing was committed. Take a new snapshot and redo the work. */
public abstract class ConcurrentCommitException extends DeltaLogException {
    private static final long serialVersionUID = 1L;

    private final long winningVersion;

    ConcurrentCommitException(String message, long winningVersion) {
        super(message);
        this.winningVersion = winningVersion;
    }

    /** The version that the other writer committed. */
    public final long getWinningVersion() {
        return winningVersion;
    }
}

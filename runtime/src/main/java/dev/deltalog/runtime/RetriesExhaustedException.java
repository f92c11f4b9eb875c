package dev.deltalog.runtime;

/** Every attempt lost its version to a concurrent commit, although none of those conflicted with the transaction. */
public final class RetriesExhaustedException extends ConcurrentCommitException {
    private static final long serialVersionUID = 1L;

    /** Creates a failure caused by the commit of {@code winningVersion}. */
    public RetriesExhaustedException(String message, long winningVersion) {
        super(message, winningVersion);
    }
}

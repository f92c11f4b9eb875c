package dev.deltalog.runtime;

/** Other writers won every race that the transaction was allowed, although none conflicted with it. */
public final class RetriesExhaustedException extends ConcurrentCommitException {
    private static final long serialVersionUID = 1L;

    /** Creates a failure caused by the commit of {@code winningVersion}. */
    public RetriesExhaustedException(String message, long winningVersion) {
        super(message, winningVersion);
    }
}

package dev.deltalog.runtime;

/** Another writer removed a file that the transaction also removes. */
public final class ConcurrentDeleteDeleteException extends ConcurrentCommitException {
    private static final long serialVersionUID = 1L;

    /** Creates a failure caused by the commit of {@code winningVersion}. */
    public ConcurrentDeleteDeleteException(String message, long winningVersion) {
        super(message, winningVersion);
    }
}

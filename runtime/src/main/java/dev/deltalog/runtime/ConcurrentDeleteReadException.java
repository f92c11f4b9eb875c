package dev.deltalog.runtime;

/** Another writer removed a file that the transaction read. */
public final class ConcurrentDeleteReadException extends ConcurrentCommitException {
    private static final long serialVersionUID = 1L;

    /** Creates a failure caused by the commit of {@code winningVersion}. */
    public ConcurrentDeleteReadException(String message, long winningVersion) {
        super(message, winningVersion);
    }
}

package dev.deltalog.runtime;

/** Another writer added a file to a partition that the transaction read. */
public final class ConcurrentAppendException extends ConcurrentCommitException {
    private static final long serialVersionUID = 1L;

    /** Creates a failure caused by the commit of {@code winningVersion}. */
    public ConcurrentAppendException(String message, long winningVersion) {
        super(message, winningVersion);
    }
}

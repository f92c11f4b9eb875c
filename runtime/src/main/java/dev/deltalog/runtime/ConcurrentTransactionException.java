package dev.deltalog.runtime;

/** Another writer set an application version that the transaction read, or a domain that it writes. */
public final class ConcurrentTransactionException extends ConcurrentCommitException {
    private static final long serialVersionUID = 1L;

    /** Creates a failure caused by the commit of {@code winningVersion}. */
    public ConcurrentTransactionException(String message, long winningVersion) {
        super(message, winningVersion);
    }
}

package dev.deltalog.runtime;

/** Another writer created the table, or changed its protocol in a way that the transaction cannot follow. */
public final class ProtocolChangedException extends ConcurrentCommitException {
    private static final long serialVersionUID = 1L;

    /** Creates a failure caused by the commit of {@code winningVersion}. */
    public ProtocolChangedException(String message, long winningVersion) {
        super(message, winningVersion);
    }
}

package dev.deltalog.runtime;

/** Another writer changed the table's schema, partitioning or properties, or dropped and recreated the table. */
public final class MetadataChangedException extends ConcurrentCommitException {
    private static final long serialVersionUID = 1L;

    /** Creates a failure caused by the commit of {@code winningVersion}. */
    public MetadataChangedException(String message, long winningVersion) {
        super(message, winningVersion);
    }
}

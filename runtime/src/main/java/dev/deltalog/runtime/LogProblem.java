package dev.deltalog.runtime;

import java.util.Optional;

/** A fault that a {@link LogVerification} found. This library's reads ignore some kinds, but other readers may not. */
public abstract class LogProblem {
    /** Only the library implements this class. */
    protected LogProblem() {}

    /** What sort of damage this is. */
    public abstract LogProblemKind getKind();

    /** The first version that it concerns, or for a data or vector file the version that was checked. Empty for a {@code _last_checkpoint} that cannot be read. */
    public abstract Optional<Long> getVersion();

    /**
     * The name of the file at fault, or of the first missing one, in the log's directory. For a data file or a deletion vector
     * file, it is the path as a log spells it.
     */
    public abstract String getFileName();

    /** What is wrong, for people. */
    public abstract String getMessage();
}

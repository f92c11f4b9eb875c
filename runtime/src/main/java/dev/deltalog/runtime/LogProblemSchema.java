package dev.deltalog.runtime;

import dev.deltalog.model.SchemaStyle;
import java.util.Optional;
import org.immutables.value.Value;

/** A fault that a {@link LogVerification} found. This library's reads ignore some kinds, but other readers may not. */
@Value.Immutable
@SchemaStyle
public abstract sealed class LogProblemSchema extends Result permits LogProblem {
    /** What sort of damage this is. */
    @Value.Parameter
    public abstract LogProblemKind getKind();

    /** The first version that it concerns, or for a data or vector file the version that was checked. Empty for a {@code _last_checkpoint} that cannot be read. */
    @Value.Parameter
    public abstract Optional<Long> getVersion();

    /**
     * The name of the file at fault, or of the first missing one, in the log's directory. For a data file or a deletion vector
     * file, it is the path as a log spells it.
     */
    @Value.Parameter
    public abstract String getFileName();

    /** What is wrong, for people. */
    @Value.Parameter
    public abstract String getMessage();

    @Override
    public String toString() {
        return getKind() + ": " + getMessage();
    }
}

package dev.deltalog.runtime.internal.txn;

import dev.deltalog.runtime.internal.snapshot.TableState;

/** Why a commit is made. It decides which rules apply, and what follows the commit. */
public sealed interface Purpose {
    /** A caller's own commit. */
    record Write() implements Purpose {}

    /** A restore or a clone, after which the table holds the files of {@code origin}. */
    record TakeOver(TableState origin) implements Purpose {}

    /** A revert that keeps the files of later commits. Its file actions come from snapshots, and are complete. */
    record Undo() implements Purpose {}

    /** A first commit whose job has listed the directory itself, and chosen which files to leave out. */
    record Conversion() implements Purpose {}

    /** A step of a feature's drop. The job completes and checks the actions itself. */
    record DropStep(boolean demandsCheckpoint) implements Purpose {}

    /** The start or the end of a vacuum. Nobody who asks for a vacuum expects it to clean up the log. */
    record VacuumMilestone() implements Purpose {}

    /** As in Delta Spark, a commit that can be as large as the table is followed by a checkpoint. */
    default boolean demandsCheckpoint() {
        return this instanceof TakeOver || this instanceof Conversion;
    }
}

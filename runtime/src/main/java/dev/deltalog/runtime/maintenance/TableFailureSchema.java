package dev.deltalog.runtime.maintenance;

import dev.deltalog.model.DeltaLogException;
import dev.deltalog.model.SchemaStyle;
import dev.deltalog.model.Secrets;
import dev.deltalog.runtime.CommitOutcomeUnknownException;
import dev.deltalog.runtime.CorruptLogException;
import dev.deltalog.runtime.Result;
import dev.deltalog.runtime.StorageException;
import dev.deltalog.runtime.TableNotFoundException;
import org.immutables.value.Value;

/** Why the work on one table failed. */
@Value.Immutable
@SchemaStyle
public abstract sealed class TableFailureSchema extends Result permits TableFailure {

    /** The table's root. It is the name, for a table that a catalog could not give. */
    public abstract String getLocation();

    /** What sort of failure this is. */
    public abstract FailureKind getKind();

    /** The cause, for people. */
    public abstract String getError();

    /** Describes what a call of this library threw. */
    public static TableFailure of(String location, Throwable failure) {
        FailureKind kind = FailureKind.OTHER;
        if (failure instanceof CorruptLogException) {
            kind = FailureKind.DAMAGE;
        } else if (failure instanceof TableNotFoundException) {
            kind = FailureKind.MISSING_TABLE;
        } else if (failure instanceof StorageException || failure instanceof CommitOutcomeUnknownException) {
            kind = FailureKind.UNREACHABLE_STORE;
        } else if (failure instanceof DeltaLogException) {
            kind = FailureKind.REFUSAL;
        }
        return TableFailure.builder()
                .location(Secrets.hidePasswords(location))
                .kind(kind)
                .error(Secrets.hidePasswords(
                        kind == FailureKind.OTHER ? failure.toString() : String.valueOf(failure.getMessage())))
                .build();
    }
}

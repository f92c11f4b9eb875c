package dev.deltalog.runtime;

import dev.deltalog.model.SchemaStyle;
import dev.deltalog.runtime.internal.jobs.drift.DriftScanner;
import dev.deltalog.runtime.internal.table.DeltaLogImpl;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.immutables.value.Value;

/** A field, action or table feature in a log that the model does not know, with the Java that would declare it. */
@Value.Immutable
@SchemaStyle
public abstract sealed class DriftSchema extends Result permits Drift {
    /**
     * Reads every commit and checkpoint of a log, and lists what is unknown, sorted by first version and name. A
     * {@code commitInfo} may have any keys, so those are never reported. A damaged checkpoint is ignored.
     *
     * @throws CorruptLogException if a commit is not JSON
     */
    public static List<Drift> find(DeltaLog log) {
        return DriftScanner.scan(DeltaLogImpl.tableOf(log));
    }

    /** Whether this is a field, an action or a table feature. */
    public abstract DriftKind getKind();

    /** The name as logged. A field's name includes its parents, as in {@code add.deletionVector.codec}. */
    public abstract String getName();

    /** How many times it is set, in commits and checkpoints together. */
    public abstract long getCount();

    /** The version of the oldest surviving commit or checkpoint that has it. */
    public abstract long getFirstVersion();

    /** The Java type that fits every value seen, such as {@code List<Long>}. Empty for a feature. */
    public abstract Optional<String> getType();

    /** The simple name of the schema interface that should declare it. Empty for a feature. */
    public abstract Optional<String> getSchemaName();

    /**
     * The accessor to paste into that interface, which needs no new import. Empty for a feature, and for what no
     * schema can declare: an empty name, one that differs from another only in case, or an action that is neither
     * an object nor an array without nulls.
     */
    public abstract Optional<String> getAccessor();

    /** The source files of the new schemas that the accessor needs, by file name. They go beside the others. */
    public abstract Map<String, String> getNewSchemas();

    @Override
    public String toString() {
        return getKind() + " " + getName();
    }
}

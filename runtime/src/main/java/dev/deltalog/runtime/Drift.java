package dev.deltalog.runtime;

import dev.deltalog.runtime.internal.drift.DriftScanner;
import dev.deltalog.runtime.internal.drift.Finding;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** A field, action or table feature in a log that the model does not know, with the Java that would declare it. */
public final class Drift {
    private final Finding finding;

    private Drift(Finding finding) {
        this.finding = finding;
    }

    /**
     * Reads every commit and checkpoint of a log, and lists what is unknown, sorted by first version and name. A
     * {@code commitInfo} may have any keys, so those are never reported. A damaged checkpoint is ignored.
     *
     * @throws CorruptLogException if a commit is not JSON
     */
    public static List<Drift> find(DeltaLog log) {
        return DriftScanner.scan(log.table()).stream().map(Drift::new).toList();
    }

    /** Whether this is a field, an action or a table feature. */
    public DriftKind getKind() {
        return finding.kind();
    }

    /** The name as logged. A field's name includes its parents, as in {@code add.deletionVector.codec}. */
    public String getName() {
        return finding.name();
    }

    /** How many times it is set, in commits and checkpoints together. */
    public long getCount() {
        return finding.count();
    }

    /** The version of the oldest surviving commit or checkpoint that has it. */
    public long getFirstVersion() {
        return finding.firstVersion();
    }

    /** The Java type that fits every value seen, such as {@code List<Long>}. Empty for a feature. */
    public Optional<String> getType() {
        return finding.declaration().map(Finding.Declaration::type);
    }

    /** The simple name of the schema interface that should declare it. Empty for a feature. */
    public Optional<String> getSchemaName() {
        return finding.declaration().map(Finding.Declaration::schemaName);
    }

    /**
     * The accessor to paste into that interface, which needs no new import. Empty for a feature, and for what no
     * schema can declare: an empty name, one that differs from another only in case, or an action that is no object.
     */
    public Optional<String> getAccessor() {
        return finding.declaration().flatMap(Finding.Declaration::accessor);
    }

    /** The source files of the new schemas that the accessor needs, by file name. They go beside the others. */
    public Map<String, String> getNewSchemas() {
        return finding.declaration().map(Finding.Declaration::newSchemas).orElse(Map.of());
    }

    @Override
    public String toString() {
        return getKind() + " " + getName();
    }
}

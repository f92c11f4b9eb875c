package dev.deltalog.runtime.maintenance;

import dev.deltalog.model.Metadata;
import dev.deltalog.model.Protocol;
import dev.deltalog.runtime.CommitResult;
import dev.deltalog.runtime.ConcurrentCommitException;
import dev.deltalog.runtime.DeltaLog;
import dev.deltalog.runtime.InvalidCommitException;
import dev.deltalog.runtime.Plan;
import dev.deltalog.runtime.Snapshot;
import dev.deltalog.runtime.TableBusyException;
import dev.deltalog.runtime.UnsupportedTableException;
import dev.deltalog.runtime.internal.jobs.maintenance.CloneImpl;
import dev.deltalog.runtime.internal.jobs.maintenance.DeepCloneImpl;
import java.util.List;
import java.util.Map;

/**
 * A plan for a clone. A {@linkplain #planDeep deep} one has its own copies of the files. A shallow one is a new table whose log points at the files of one version of another. No data is copied, and the two
 * tables then change apart. The clone leaves a marker in each table whose files it names, and a {@link Vacuum} there spares what
 * the clone needs. Making the plan changes nothing.
 *
 * <p>The clone has the source's schema, partition and clustering columns, its protocol without {@code catalogManaged}, and its
 * properties except those about its log or catalog. It has no name, description, history, tombstones, application versions or
 * other domains. An existing target keeps its features, and its directory is not checked for stray files. The caller's properties
 * cannot change the column mapping mode, or add an unchecked constraint.
 */
public abstract class Clone implements Plan<CommitResult> {
    /** Only the library implements this class. */
    protected Clone() {}

    /**
     * Plans to clone a snapshot.
     *
     * @param target a place without a table, or a table without live files, which keeps its id, name and description
     * @throws InvalidCommitException if the target has live files or another column mapping mode, or if the commit would break a
     *     rule
     * @throws UnsupportedTableException if the source has an unknown feature, or a catalog that does not allow this
     */
    public static Clone plan(Snapshot source, DeltaLog target) {
        return plan(source, target, Map.of());
    }

    /** The same, with table properties that add to the source's or replace them. The protocol is raised as far as they need. */
    public static Clone plan(Snapshot source, DeltaLog target, Map<String, String> properties) {
        return CloneImpl.plan(source, target, properties);
    }

    /**
     * Plans a deep clone, which copies the version's data files and deletion vectors, also to another store. It takes the source's
     * description too. A file outside the source's root gets a new path inside the target's.
     *
     * <p>If the target is an earlier deep clone of this source, only the files that it lacks are copied, and one commit makes its
     * files and definition those of the version. If nothing differs, nothing is
     * committed, and the result {@linkplain CommitResult#isAlreadyApplied is already applied}. An append-only target that must lose
     * files gets a commit before that one, which lifts the property. A new plan goes on where a killed one stopped.
     *
     * <p>Applying it holds a lease on the target, and on the source if the version is not the newest. It leaves no marker in the source.
     *
     * @param target an empty place, or what earlier deep clones of the same table at the same location left there
     * @throws InvalidCommitException if the target holds anything else, if its files or definition were changed since, or if a file
     *     to copy is missing or has another size than the log says
     */
    public static Clone planDeep(Snapshot source, DeltaLog target) {
        return planDeep(source, target, Map.of());
    }

    /** The same, with table properties that add to the source's or replace them. Give them to each run. */
    public static Clone planDeep(Snapshot source, DeltaLog target, Map<String, String> properties) {
        return DeepCloneImpl.plan(source, target, properties);
    }

    /** The version that is cloned. */
    public abstract long getSourceVersion();

    /** The version's files: under their paths in the source's log for a shallow clone, and in the target's for a deep one. */
    public abstract FileSummary getFiles();

    /** The data files that the target of a deep clone lacks. Deletion vector files are not counted. */
    public abstract FileSummary getCopiedFiles();

    /** The files that leave the target of a deep clone, or get another deletion vector there. They stay until its vacuum. */
    public abstract FileSummary getRemovedFiles();

    /** Whether the target is a deep clone that already has the version's files and definition, so that applying changes nothing. */
    public abstract boolean isUpToDate();

    /** The clone's metadata. */
    public abstract Metadata getMetadata();

    /** The clone's protocol. */
    public abstract Protocol getProtocol();

    /** What {@link CommitResult#getWarnings} will say. */
    @Override
    public abstract List<String> getWarnings();

    /**
     * Leaves the markers or copies the files, commits to the target, and writes a checkpoint.
     *
     * @throws InvalidCommitException if a marker cannot be written, or if a vacuum has deleted files of the version
     * @throws TableBusyException if a vacuum is running on the target, or on the source while the version is not the newest
     * @throws ConcurrentCommitException if the target was created or changed since the plan was made
     */
    @Override
    public abstract CommitResult apply();

    /**
     * Like {@link #apply()}, but writes nothing to the source, which may be read-only. A vacuum of the source then knows nothing of
     * the clone, and deletes the files that only a shallow clone still needs. A deep clone fails if it loses a file before it is copied.
     */
    public abstract CommitResult applyWithoutMarker();
}

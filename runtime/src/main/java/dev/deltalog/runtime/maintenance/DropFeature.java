package dev.deltalog.runtime.maintenance;

import dev.deltalog.model.Protocol;
import dev.deltalog.runtime.CommitResult;
import dev.deltalog.runtime.ConcurrentCommitException;
import dev.deltalog.runtime.DeltaLog;
import dev.deltalog.runtime.InvalidCommitException;
import dev.deltalog.runtime.Plan;
import dev.deltalog.runtime.UnsupportedTableException;
import dev.deltalog.runtime.internal.jobs.maintenance.DropFeatureImpl;
import java.util.List;

/**
 * A plan to take a feature out of a table's protocol, so that clients which lack it can use the table again. Applying it takes
 * several commits, each of which leaves a valid table, so a drop that was cut short can be planned again. Making the plan changes
 * nothing.
 *
 * <p>A feature that readers must know is replaced by the writer feature {@code checkpointProtection}. Dropping that one in turn
 * <b>deletes the table's older history</b>: see {@link #getDeletedLogFiles}.
 *
 * <p>Such a drop writes three empty commits with a checkpoint each, as Delta Spark does. The two drops together replace Spark's
 * {@code TRUNCATE HISTORY}. The protocol falls to legacy versions if those imply exactly the remaining features. A feature that
 * another needs cannot be dropped.
 *
 * <ul>
 *   <li>{@code checkConstraints} and {@code geospatial} are refused while the table has a constraint or such a column.
 *   <li>{@code inCommitTimestamp} leaves time travel to the times of the log's files, and {@code v2Checkpoint} sets the policy to
 *       {@code classic}.
 *   <li>{@code rowTracking} is suspended, and each file is added again without row ids.
 *   <li>{@code deletionVectors} is refused while a live file has a vector. Tombstones are written, so that an older client's
 *       vacuum spares the vectors of earlier versions.
 *   <li>{@code typeWidening} is refused while a footer has an old type.
 *   <li>{@code columnMapping} is refused while a name needs mapping, or data files have other names than the logical ones or a
 *       dropped column.
 * </ul>
 */
public abstract class DropFeature implements Plan<CommitResult> {
    /** Only the library implements this class. */
    protected DropFeature() {}

    /**
     * Plans to drop a feature, such as {@code deletionVectors}. For {@code typeWidening} and {@code columnMapping}, it may read
     * the footer of every data file.
     *
     * @throws InvalidCommitException if the table lacks the feature or still needs it, or if it cannot be dropped at all. The
     *     message names any files that must be rewritten first.
     * @throws UnsupportedTableException if the table has an unknown feature, or a catalog that does not allow this
     */
    public static DropFeature plan(DeltaLog log, String name) {
        return DropFeatureImpl.plan(log, name);
    }

    /** The feature's name, as the specification spells it. */
    public abstract String getFeature();

    /** The newest version when the plan was made. */
    public abstract long getCurrentVersion();

    /** The table's protocol afterwards. */
    public abstract Protocol getProtocol();

    /** What comes before the commit that lowers the protocol, in order, and in words for people. */
    public abstract List<String> getPreparations();

    /** The data files that are added again without their row ids. They are not rewritten. */
    public abstract FileSummary getRestatedFiles();

    /** The log files that are deleted for good, with the versions that they hold. Only {@code checkpointProtection} has any. */
    public abstract FileSummary getDeletedLogFiles();

    /**
     * Drops the feature from the newest version, which is checked afresh. Other writers may go on appending, but a transaction
     * that is open while the metadata or the protocol changes fails.
     *
     * @return the commit that lowered the protocol
     * @throws InvalidCommitException if the table has come to need the feature since the plan was made
     * @throws ConcurrentCommitException if other writers won every race for one of the commits
     */
    @Override
    public abstract CommitResult apply();
}

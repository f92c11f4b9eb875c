package dev.deltalog.runtime.maintenance;

import dev.deltalog.model.DeltaLogException;
import dev.deltalog.runtime.CommitResult;
import dev.deltalog.runtime.ConcurrentCommitException;
import dev.deltalog.runtime.DeltaLog;
import dev.deltalog.runtime.LogProblem;
import dev.deltalog.runtime.LogVerification;
import dev.deltalog.runtime.Plan;
import dev.deltalog.runtime.StorageException;
import dev.deltalog.runtime.UnsupportedTableException;
import dev.deltalog.runtime.internal.jobs.maintenance.RepairImpl;
import java.util.List;
import java.util.Optional;

/**
 * A plan to make a damaged table readable again. It removes from the log the data files that are gone, and mends checksums,
 * checkpoints, {@code _last_checkpoint} and symlink manifests. It changes no commit and drops no deletion vector, so deleted rows stay deleted.
 * Making the plan changes nothing.
 *
 * <p>A data file is missing only if the store says "not found" and its directory does not list it. It is kept if a directory is
 * in its place, or if it exists under a name whose {@code %} the log did not escape. Its removal changes data: streams stop at
 * that commit, and the change data feed cannot read it.
 *
 * <p>A checkpoint is not rewritten if its commits are gone, if {@code checkpointProtection} covers it, or if a commit before it
 * broke a rule. Nothing at all is repaired, even by force, if the newest version cannot be rebuilt, or on one of these signs of a
 * truncated commit:
 *
 * <ul>
 *   <li>The version's {@code .crc} file agrees with the checkpoint, and not with the commits.
 *   <li>No {@code .crc} file agrees with the commits, and the checkpoint has a tombstone or a data file that no commit explains.
 *   <li>No {@code .crc} file agrees with the commits, the checkpoint lacks a data file, and a commit file is older than the
 *       checkpoint by the tombstones' retention. A remove in that commit would have left no tombstone.
 *   <li>A log compaction file disagrees with its commits.
 * </ul>
 */
public abstract class Repair implements Plan<Optional<CommitResult>> {
    /** Only the library implements this class. */
    protected Repair() {}

    /**
     * Verifies the table as {@link LogVerification#includingData} does, and plans what can be done about each problem.
     *
     * @throws StorageException if the store fails. Only "not found" counts as a missing file.
     * @throws UnsupportedTableException if the table has an unknown feature, or a catalog that does not allow this
     */
    public static Repair plan(DeltaLog log) {
        return RepairImpl.plan(log);
    }

    /** Like {@link #plan}, but the plan can be applied in spite of its {@linkplain #getReasonsForForce reasons for force}. */
    public static Repair planForced(DeltaLog log) {
        return RepairImpl.planForced(log);
    }

    /**
     * Why applying may give up data that can still be saved, in sentences: storage may only be out of reach, or a commit may be
     * at fault and not its checksum. If there are any, only a {@linkplain #planForced forced plan} can be applied.
     *
     * <p>The reasons are: every data file is missing; a link's target is gone; a directory outside the table or behind a link is
     * gone or empty; a well-formed {@code .crc} file disagrees with the commits; or {@code _last_checkpoint} names a version
     * beyond the log.
     */
    public abstract List<String> getReasonsForForce();

    /** The live files that are gone from storage. Removing them gives up their rows. */
    public abstract FileSummary getMissingFiles();

    /** The problems in the log that applying mends. */
    public abstract List<LogProblem> getMendableProblems();

    /** The problems that remain, such as a lost commit or a missing deletion vector. Those files need a backup. */
    public abstract List<LogProblem> getUnresolvedProblems();

    /** What to know before applying, in sentences. If the plan can do nothing at all, they say why. */
    @Override
    public abstract List<String> getWarnings();

    /**
     * Mends the log, and then removes in one commit the files that are still missing. A run that fails
     * halfway leaves the table no worse, and a new plan finishes the work.
     *
     * @return empty if no file had to be removed
     * @throws DeltaLogException if the plan {@linkplain #getReasonsForForce needs force}. Nothing is changed.
     * @throws UnsupportedOperationException if files would be removed from an append-only table
     * @throws ConcurrentCommitException if a commit since the plan was made conflicts with the removal
     */
    @Override
    public abstract Optional<CommitResult> apply();
}

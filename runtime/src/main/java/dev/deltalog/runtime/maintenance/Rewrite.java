package dev.deltalog.runtime.maintenance;

import dev.deltalog.runtime.ConcurrentCommitException;
import dev.deltalog.runtime.Plan;
import java.util.List;

/**
 * A plan to replace the files of some bins by those that a {@link BinWriter} writes. {@link RewritePlanner#plan} makes it.
 *
 * <p>About as many bins are written at once as there are cores. They are committed in batches named {@code OPTIMIZE}, which streams
 * pass over. A batch is full at 2 GiB or 20,000 old files. After a failure or a kill the earlier batches stay, and the files of the
 * unfinished one are left for a vacuum.
 */
public abstract class Rewrite implements Plan<RewriteResult> {
    /** Only the library implements this class. */
    protected Rewrite() {}

    /** The bins, in the order in which they are committed. */
    public abstract List<RewriteBin> getBins();

    /** The files to be rewritten. */
    public abstract FileSummary getFiles();

    /**
     * Opens the engine if there is a bin, writes and commits the bins, and closes it. Concurrent appends do not conflict.
     *
     * @throws ConcurrentCommitException if a commit since the planner's snapshot deleted from a file that is still to be replaced,
     *     rewrote it, or changed the metadata or the protocol
     */
    @Override
    public abstract RewriteResult apply();
}

package dev.deltalog.runtime.follow;

import dev.deltalog.runtime.DeltaLog;
import dev.deltalog.runtime.Snapshot;
import dev.deltalog.runtime.UnsupportedTableException;
import dev.deltalog.runtime.VersionNotFoundException;
import dev.deltalog.runtime.internal.jobs.follow.ChangeFeedImpl;
import java.util.stream.Stream;

/**
 * Plans the reading of a change data feed: which files hold the changed rows of some versions. It is immutable.
 *
 * <p>A version's change data files are its whole feed. Without those, a {@code MERGE} whose metrics show no changed row has none,
 * and an add and a remove of one path give the difference of their vectors. Any other add or remove gives its rows outside its
 * vector. Only data changes count, and only removes of live files, for which the table is listed once.
 *
 * <p>No data file or vector is opened, so files that a vacuum has deleted go unnoticed. A drop, a rename, a change of type or
 * partition columns, or a new {@code NOT NULL} within the range is refused. Without column mapping, Spark reads with the newest
 * schema, and this class with that of the last version.
 */
public abstract class ChangeFeed {
    /** Only the library implements this class. */
    protected ChangeFeed() {}

    /** The feed from a version to the newest. See {@link #of(DeltaLog, long, long)}. */
    public static ChangeFeed of(DeltaLog log, long from) {
        return ChangeFeedImpl.of(log, from);
    }

    /**
     * The feed of an inclusive range of versions. An end beyond the newest version means the newest, as in Spark.
     *
     * @throws VersionNotFoundException if the first version is too old or too new
     * @throws UnsupportedTableException if the table did not record its change data feed, or its schema changed in a way
     *     that the last version cannot read. For the versions in between, {@link #files} throws it
     */
    public static ChangeFeed of(DeltaLog log, long from, long to) {
        return ChangeFeedImpl.of(log, from, to);
    }

    /** The first version. */
    public abstract long getFromVersion();

    /** The last version. Read every file with its schema, and the vectors with its {@link Snapshot#deletionVectors}. */
    public abstract Snapshot getEnd();

    /**
     * The files to read, by version. Each commit is read when the stream reaches it, so the plan is complete only once the
     * stream ends. Close it unless you read it to its end.
     */
    public abstract Stream<ChangeFile> files();
}

package dev.deltalog.runtime.follow;

import com.esotericsoftware.kryo.DefaultSerializer;
import dev.deltalog.model.DeltaLogException;
import dev.deltalog.model.internal.json.WireForm;
import dev.deltalog.model.internal.kryo.KryoValues;
import dev.deltalog.runtime.DeltaLog;
import dev.deltalog.runtime.Snapshot;
import dev.deltalog.runtime.VersionNotFoundException;
import dev.deltalog.runtime.internal.jobs.follow.Baselines;
import dev.deltalog.runtime.internal.jobs.follow.OffsetJson;
import java.io.Serializable;
import java.time.Instant;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Where a {@link Follower} goes on: a table, a version, and how many of that version's changes are behind it. Store it with
 * {@link #toJson}, which later releases keep reading. It depends on no checkpoint, and on none of the follower's settings.
 *
 * <p>The position counts before any filter. A snapshot's files are in the order of modification time, then path. A commit's
 * changes are first those whose add changes data, then the others, each in the order of the commit's lines.
 */
@WireForm(OffsetJson.Form.class)
@DefaultSerializer(KryoValues.class)
public final class FollowOffset implements Serializable {
    private static final long serialVersionUID = 1L;

    private final Wire wire;

    /** Creates an offset from the values of its getters. */
    public FollowOffset(String tableId, long version, long position, boolean inSnapshot) {
        if (version < 0 || position < 0) {
            throw new DeltaLogException(
                    "an offset cannot be negative, but has version " + version + " and position " + position);
        }
        this.wire = new Wire(Objects.requireNonNull(tableId, "tableId"), version, position, inSnapshot);
    }

    /** Starts with the snapshot's files, and goes on with the commits after it. */
    public static FollowOffset startOf(Snapshot snapshot) {
        return new FollowOffset(snapshot.getMetadata().getId(), snapshot.getVersion(), 0, true);
    }

    /** Starts with the first commit after the snapshot. */
    public static FollowOffset after(Snapshot snapshot) {
        return Baselines.beforeCommit(snapshot.getMetadata(), snapshot.getVersion() + 1);
    }

    /** Starts with the next commit that is made. */
    public static FollowOffset now(DeltaLog log) {
        return after(log.snapshot());
    }

    /**
     * Starts with the commit of a version, without the files from before it.
     *
     * @throws VersionNotFoundException if the version is too old, or beyond the next one
     */
    public static FollowOffset atVersion(DeltaLog log, long version) {
        return Baselines.beforeCommit(Baselines.forCommit(log, version).getMetadata(), version);
    }

    /**
     * Starts with the first commit at or after a time, which may be the next one that is made.
     *
     * @throws VersionNotFoundException if the time is in the future, or commits since then may have been cleaned up
     */
    public static FollowOffset atTime(DeltaLog log, Instant time) {
        return Baselines.offsetAt(log, time);
    }

    /**
     * Reads what {@link #toJson} or an object mapper wrote, in any release.
     *
     * @throws DeltaLogException if the text is anything else
     */
    public static FollowOffset fromJson(String json) {
        return OffsetJson.read(json);
    }

    /** The same as {@link #fromJson}, by the name that Spring looks for to convert a request's parameter. */
    public static FollowOffset valueOf(String json) {
        return fromJson(json);
    }

    /**
     * Reads an offset of Spark's Delta source, which is a line of a file in the stream's {@code offsets} directory. A stream
     * with {@code readChangeFeed} numbers its files in another way, so take its offset only if {@code index} is negative.
     *
     * <p>Take the last line of {@code offsets/N}, for the highest {@code N} that is also in {@code commits}.
     *
     * @throws DeltaLogException if the text is anything else
     */
    public static FollowOffset fromSparkJson(String json) {
        return OffsetJson.readSparks(json);
    }

    /** The id of the table that the offset belongs to. */
    public String getTableId() {
        return wire.tableId();
    }

    /** The version whose changes come next. It need not exist yet. */
    public long getVersion() {
        return wire.version();
    }

    /** How many changes of that version are behind, delivered or not. At 0, all earlier versions are complete. */
    public long getPosition() {
        return wire.position();
    }

    /** Whether the position is among the live files of the version, and not among the changes of its commit. */
    public boolean isInSnapshot() {
        return wire.inSnapshot();
    }

    /** The stored form: one short line of JSON. An object mapper writes the same. */
    public String toJson() {
        return OffsetJson.write(this);
    }

    /** The same place, as an offset of Spark's Delta source. */
    public String toSparkJson() {
        return OffsetJson.writeSparks(this);
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof FollowOffset that && wire.equals(that.wire);
    }

    @Override
    public int hashCode() {
        return wire.hashCode();
    }

    @Override
    public String toString() {
        return toJson();
    }

    // Java serialization stores this record by name.
    record Wire(String tableId, long version, long position, boolean inSnapshot) implements Serializable {}
}

package dev.deltalog.runtime.maintenance;

import java.time.Duration;
import java.util.Optional;

/** The options of a {@link Vacuum}. They are immutable: each {@code with} method returns a copy. */
public final class VacuumOptions {
    private final Optional<Duration> retention;
    private final boolean lite;
    private final boolean forced;
    private final Optional<Boolean> commits;

    private VacuumOptions(Optional<Duration> retention, boolean lite, boolean forced, Optional<Boolean> commits) {
        this.retention = retention;
        this.lite = lite;
        this.forced = forced;
        this.commits = commits;
    }

    /** A full vacuum with the table's own retention, {@code delta.deletedFileRetentionDuration}. */
    public static VacuumOptions defaults() {
        return new VacuumOptions(Optional.empty(), false, false, Optional.empty());
    }

    /** Sets how long a file stays after it was written or removed. One that is longer than the table's needs the commits of that time. */
    public VacuumOptions withRetention(Duration retention) {
        if (retention.isNegative()) {
            throw new IllegalArgumentException("A retention cannot be negative, but is " + retention);
        }
        return new VacuumOptions(Optional.of(retention), lite, forced, commits);
    }

    /**
     * With true, the table's directory is not listed. Only the files that commits have named since the last vacuum are found.
     *
     * <p>If the log has lost those commits, apply a full vacuum first.
     */
    public VacuumOptions withLite(boolean lite) {
        return new VacuumOptions(retention, lite, forced, commits);
    }

    /**
     * With true, a retention below the table's, or below a day, can be applied. That can delete the files of a write in flight, and so
     * damage the table, unless nothing else is using it.
     */
    public VacuumOptions withForce(boolean forced) {
        return new VacuumOptions(retention, lite, forced, commits);
    }

    /**
     * Sets whether {@code VACUUM START} and {@code VACUUM END} are committed. As in Delta Spark, the default is true on local disk,
     * HDFS, Azure and GCS, and false elsewhere: on S3, other writers may not be ready for a second one. Under a catalog it is true.
     */
    public VacuumOptions withCommits(boolean commits) {
        return new VacuumOptions(retention, lite, forced, Optional.of(commits));
    }

    /** See {@link #withRetention}. */
    public Optional<Duration> getRetention() {
        return retention;
    }

    /** See {@link #withLite}. */
    public boolean isLite() {
        return lite;
    }

    /** See {@link #withForce}. */
    public boolean isForced() {
        return forced;
    }

    /** See {@link #withCommits}. */
    public Optional<Boolean> getCommits() {
        return commits;
    }
}

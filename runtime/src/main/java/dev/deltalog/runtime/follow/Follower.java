package dev.deltalog.runtime.follow;

import dev.deltalog.runtime.DeltaLog;
import dev.deltalog.runtime.UnsupportedTableException;
import dev.deltalog.runtime.expressions.Expression;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Gives a table's changes in bounded batches, from an offset on. It is for one thread at a time, and its settings change it in
 * place. Keep it between batches: it remembers its place in a large commit or snapshot, which a new follower has to read again.
 */
public final class Follower implements AutoCloseable {
    private static final int DEFAULT_MAX_FILES = 1000;

    private final DeltaLog log;
    private FollowOffset offset;
    private ChangeReader.Limits limits = new ChangeReader.Limits(DEFAULT_MAX_FILES, Long.MAX_VALUE, Integer.MAX_VALUE);
    private ChangeSelection selection = ChangeSelection.ALL;
    private @Nullable ChangeReader reader;

    private Follower(DeltaLog log, FollowOffset offset) {
        this.log = Objects.requireNonNull(log, "log");
        this.offset = Objects.requireNonNull(offset, "offset");
    }

    /** A follower that delivers every change, up to 1,000 in a batch. It reads nothing yet. */
    public static Follower of(DeltaLog log, FollowOffset offset) {
        return new Follower(log, offset);
    }

    /** Limits the changes in a batch. An add and a remove of one path count as one. */
    public Follower maxFiles(int files) {
        checkPositive("maxFiles", files);
        limits = new ChangeReader.Limits(files, limits.bytes(), limits.versions());
        return this;
    }

    /** Also limits the total size of a batch's data files. A file above the limit gets a batch to itself. */
    public Follower maxBytes(long bytes) {
        checkPositive("maxBytes", bytes);
        limits = new ChangeReader.Limits(limits.files(), bytes, limits.versions());
        return this;
    }

    /** Also limits how many versions a batch's changes come from. With 1, a batch never mixes commits. */
    public Follower maxVersions(int versions) {
        checkPositive("maxVersions", versions);
        limits = new ChangeReader.Limits(limits.files(), limits.bytes(), versions);
        return this;
    }

    /**
     * Keeps only the changes in matching partitions, and removes that do not record their partition. Several filters are
     * joined by AND. {@link #next} refuses one that names another column, or that an added file's partition values do not decide.
     */
    public Follower filter(Expression partitions) {
        Expression all =
                selection.partitions().map(earlier -> earlier.and(partitions)).orElse(partitions);
        return select(new ChangeSelection(Optional.of(all), selection.deletes(), selection.rearrangements()));
    }

    /**
     * Says what to do with a commit that deletes or updates rows within the filter. {@code SKIP} passes over all of it, as
     * Spark's {@code skipChangeCommits} does, because its adds hold copies of old rows.
     */
    public Follower onDeletes(ChangeHandling handling) {
        return select(new ChangeSelection(
                selection.partitions(), Objects.requireNonNull(handling), selection.rearrangements()));
    }

    /** Says what to do with changes that only move rows between files. To read each row once, choose {@code SKIP}. */
    public Follower onRearrangements(ChangeHandling handling) {
        return select(
                new ChangeSelection(selection.partitions(), selection.deletes(), Objects.requireNonNull(handling)));
    }

    /** Where the next batch begins. */
    public FollowOffset getOffset() {
        return offset;
    }

    /**
     * Returns the next batch, and moves past it. It does not wait: the batch is empty while there is nothing new. A failure
     * comes once the changes before it have been delivered, and leaves the offset as it was, so the call can be repeated.
     *
     * @throws TableRecreatedException if the offset belongs to another table
     * @throws OffsetExpiredException if the log has been cleaned up beyond the offset
     * @throws UnsupportedTableException if a version needs a reader feature that is unknown, or a catalog
     * @throws RefusedChangeException on a change whose handling is {@link ChangeHandling#FAIL}, or if new metadata moves a live file into or out of the filter
     */
    public ChangeBatch next() {
        if (reader == null) {
            reader = new ChangeReader(log, offset, selection);
        }
        boolean isInStep = false;
        try {
            ChangeBatch batch = reader.next(limits);
            offset = batch.getNextOffset();
            isInStep = !reader.hasFailed();
            return batch;
        } finally {
            if (!isInStep) {
                close();
            }
        }
    }

    /** Frees the temporary file of a large commit or snapshot now, and not at garbage collection. The follower stays usable. */
    @Override
    public void close() {
        if (reader != null) {
            reader.close();
            reader = null;
        }
    }

    private Follower select(ChangeSelection changed) {
        close();
        selection = changed;
        return this;
    }

    private static void checkPositive(String setting, long value) {
        if (value < 1) {
            throw new IllegalArgumentException(setting + " must be at least 1, but is " + value);
        }
    }
}

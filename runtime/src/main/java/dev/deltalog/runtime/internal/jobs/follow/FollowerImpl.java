package dev.deltalog.runtime.internal.jobs.follow;

import dev.deltalog.runtime.DeltaLog;
import dev.deltalog.runtime.expressions.Expression;
import dev.deltalog.runtime.follow.ChangeBatch;
import dev.deltalog.runtime.follow.ChangeHandling;
import dev.deltalog.runtime.follow.FollowOffset;
import dev.deltalog.runtime.follow.Follower;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Follows a table with a reader that is opened on demand. */
public final class FollowerImpl extends Follower {
    private static final int DEFAULT_MAX_FILES = 1000;

    private final DeltaLog log;

    private FollowOffset offset;

    private ChangeReader.Limits limits = new ChangeReader.Limits(DEFAULT_MAX_FILES, Long.MAX_VALUE, Integer.MAX_VALUE);

    private ChangeSelection selection = ChangeSelection.ALL;

    private @Nullable ChangeReader reader;

    private FollowerImpl(DeltaLog log, FollowOffset offset) {
        this.log = Objects.requireNonNull(log, "log");
        this.offset = Objects.requireNonNull(offset, "offset");
    }

    public static Follower of(DeltaLog log, FollowOffset offset) {
        return new FollowerImpl(log, offset);
    }

    @Override
    public Follower maxFiles(int files) {
        checkPositive("maxFiles", files);
        limits = new ChangeReader.Limits(files, limits.bytes(), limits.versions());
        return this;
    }

    @Override
    public Follower maxBytes(long bytes) {
        checkPositive("maxBytes", bytes);
        limits = new ChangeReader.Limits(limits.files(), bytes, limits.versions());
        return this;
    }

    @Override
    public Follower maxVersions(int versions) {
        checkPositive("maxVersions", versions);
        limits = new ChangeReader.Limits(limits.files(), limits.bytes(), versions);
        return this;
    }

    @Override
    public Follower filter(Expression partitions) {
        Expression all =
                selection.partitions().map(earlier -> earlier.and(partitions)).orElse(partitions);
        return select(new ChangeSelection(Optional.of(all), selection.deletes(), selection.rearrangements()));
    }

    @Override
    public Follower onDeletes(ChangeHandling handling) {
        return select(new ChangeSelection(
                selection.partitions(), Objects.requireNonNull(handling), selection.rearrangements()));
    }

    @Override
    public Follower onRearrangements(ChangeHandling handling) {
        return select(
                new ChangeSelection(selection.partitions(), selection.deletes(), Objects.requireNonNull(handling)));
    }

    @Override
    public FollowOffset getOffset() {
        return offset;
    }

    @Override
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

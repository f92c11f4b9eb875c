package dev.deltalog.runtime;

import dev.deltalog.model.Action;
import dev.deltalog.model.CommitInfo;
import dev.deltalog.model.SingleAction;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** One commit of the log, as it was written. It is thread-safe, and reads its file only when that is needed. */
public abstract class Commit {
    /** Only the library implements this class. */
    protected Commit() {}

    /** The version that this commit made. */
    public abstract long getVersion();

    /**
     * The commit's time, as time travel uses it. That is its in-commit timestamp if the table has those. Otherwise it
     * is the file's modification time, raised if needed to one millisecond after the previous commit.
     *
     * <p>On a store that lists from a name, older commit files are taken to be no newer once the hundred before this one are in
     * order. So if a much older file was rewritten, time travel can go by later times than this method gives.
     */
    public abstract Instant getTimestamp();

    /** The commit's {@code commitInfo} action, if it has one. */
    public abstract Optional<CommitInfo> getCommitInfo();

    /** The commit's actions, in order. For actions that the model does not know, see {@link SingleAction#unwrap}. */
    public abstract List<Action> getActions();

    /**
     * Streams the commit's lines, including unknown actions and fields, without holding them all in memory. Close the
     * stream unless you read it to its end.
     */
    public abstract Stream<SingleAction> lines();
}

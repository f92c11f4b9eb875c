package dev.deltalog.runtime;

import dev.deltalog.model.Action;
import dev.deltalog.model.CommitInfo;
import dev.deltalog.model.SingleAction;
import dev.deltalog.runtime.internal.snapshot.history.LoggedCommit;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** One commit of the log, as it was written. It is thread-safe, and reads its file only when that is needed. */
public final class Commit {
    private final LoggedCommit logged;

    Commit(LoggedCommit logged) {
        this.logged = logged;
    }

    /** The version that this commit made. */
    public long getVersion() {
        return logged.version();
    }

    /**
     * The commit's time, as time travel uses it. That is its in-commit timestamp if the table has those. Otherwise it
     * is the file's modification time, raised if needed to one millisecond after the previous commit.
     */
    public Instant getTimestamp() {
        return Instant.ofEpochMilli(logged.millis());
    }

    /** The commit's {@code commitInfo} action, if it has one. */
    public Optional<CommitInfo> getCommitInfo() {
        return logged.info();
    }

    /** The commit's actions, in order. For actions that the model does not know, see {@link SingleAction#unwrap}. */
    public List<Action> getActions() {
        return logged.lines().stream().map(SingleAction::unwrap).toList();
    }

    /**
     * Streams the commit's lines, including unknown actions and fields, without holding them all in memory. Close the
     * stream unless you read it to its end.
     */
    public Stream<SingleAction> lines() {
        return logged.streamLines();
    }

    @Override
    public String toString() {
        return "Commit{version " + getVersion() + "}";
    }
}

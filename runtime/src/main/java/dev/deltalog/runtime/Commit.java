package dev.deltalog.runtime;

import dev.deltalog.model.Action;
import dev.deltalog.model.CommitInfo;
import dev.deltalog.model.SingleAction;
import dev.deltalog.runtime.internal.snapshot.history.LoggedCommit;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** One version's entry in the log, as it was written. It is thread-safe, and reads what it lacks on first use. */
public final class Commit {
    private final LoggedCommit logged;

    Commit(LoggedCommit logged) {
        this.logged = logged;
    }

    /** The version that this commit made. */
    public long getVersion() {
        return logged.version();
    }

    /** The time by which time travel finds it: its in-commit timestamp, or its file's time raised above the last one's. */
    public Instant getTimestamp() {
        return Instant.ofEpochMilli(logged.millis());
    }

    /** Who made it and how, if the writer said. */
    public Optional<CommitInfo> getCommitInfo() {
        return logged.info();
    }

    /** Its actions, in order. One that the model does not know is of no public type: see {@link SingleAction#unwrap}. */
    public List<Action> getActions() {
        return logged.lines().stream().map(SingleAction::unwrap).toList();
    }

    /**
     * Its lines, with everything that the model does not know, in constant memory however large the commit is. Close the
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

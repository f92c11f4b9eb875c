package dev.deltalog.runtime.internal.table;

import dev.deltalog.model.Action;
import dev.deltalog.model.CommitInfo;
import dev.deltalog.model.SingleAction;
import dev.deltalog.runtime.Commit;
import dev.deltalog.runtime.internal.snapshot.history.LoggedCommit;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** The public face of a logged commit. */
public final class CommitImpl extends Commit {
    private final LoggedCommit logged;

    public CommitImpl(LoggedCommit logged) {
        this.logged = logged;
    }

    @Override
    public long getVersion() {
        return logged.version();
    }

    @Override
    public Instant getTimestamp() {
        return Instant.ofEpochMilli(logged.millis());
    }

    @Override
    public Optional<CommitInfo> getCommitInfo() {
        return logged.info();
    }

    @Override
    public List<Action> getActions() {
        return logged.lines().stream().map(SingleAction::unwrap).toList();
    }

    @Override
    public Stream<SingleAction> lines() {
        return logged.streamLines();
    }

    @Override
    public String toString() {
        return "Commit{version " + getVersion() + "}";
    }
}

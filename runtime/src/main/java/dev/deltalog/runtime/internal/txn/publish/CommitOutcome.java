package dev.deltalog.runtime.internal.txn.publish;

import dev.deltalog.runtime.IsolationLevel;
import java.util.List;
import java.util.Optional;

/** How a commit went. */
public record CommitOutcome(
        long version,
        IsolationLevel isolationLevel,
        int attempts,
        List<String> warnings,
        AutomaticCheckpoint checkpoint,
        Optional<Throwable> manifestFailure) {}

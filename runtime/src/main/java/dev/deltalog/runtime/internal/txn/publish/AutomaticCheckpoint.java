package dev.deltalog.runtime.internal.txn.publish;

import dev.deltalog.runtime.CleanupResult;
import dev.deltalog.runtime.internal.checkpoint.WrittenCheckpoint;
import java.util.Optional;

/** What became of the checkpoint after a commit. If none was due, all are empty. */
public record AutomaticCheckpoint(
        Optional<WrittenCheckpoint> written, Optional<Throwable> failure, Optional<CleanupResult> cleanup) {
    static final AutomaticCheckpoint NOT_DUE =
            new AutomaticCheckpoint(Optional.empty(), Optional.empty(), Optional.empty());
}

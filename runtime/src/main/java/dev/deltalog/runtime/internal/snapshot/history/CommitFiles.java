package dev.deltalog.runtime.internal.snapshot.history;

import dev.deltalog.model.CommitInfo;
import dev.deltalog.model.SingleAction;
import dev.deltalog.runtime.internal.io.Storage;
import dev.deltalog.runtime.internal.io.StoredFile;
import dev.deltalog.runtime.internal.io.concurrent.Batches;
import dev.deltalog.runtime.internal.log.JsonLogFiles;
import java.util.List;
import java.util.Optional;

/** Reads the provenance of a commit. */
public final class CommitFiles {
    private CommitFiles() {}

    /** The commit's {@code commitInfo}. Reading stops there, which is usually on the first line. */
    public static Optional<CommitInfo> info(Storage storage, StoredFile commit) {
        try (Batches<SingleAction> lines = JsonLogFiles.actionsOneByOne(storage, commit)) {
            for (List<SingleAction> line = lines.next(); line != null; line = lines.next()) {
                if (line.get(0).getCommitInfo().isPresent()) {
                    return line.get(0).getCommitInfo();
                }
            }
            return Optional.empty();
        }
    }
}

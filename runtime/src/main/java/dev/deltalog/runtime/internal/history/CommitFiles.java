package dev.deltalog.runtime.internal.history;

import dev.deltalog.model.CommitInfo;
import dev.deltalog.model.SingleAction;
import dev.deltalog.runtime.internal.concurrent.Batches;
import dev.deltalog.runtime.internal.segment.JsonLogFiles;
import dev.deltalog.runtime.internal.storage.Storage;
import dev.deltalog.runtime.internal.storage.StoredFile;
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

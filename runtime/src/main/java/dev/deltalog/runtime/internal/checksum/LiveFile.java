package dev.deltalog.runtime.internal.checksum;

import dev.deltalog.model.AddFile;
import dev.deltalog.model.DeletionVectorDescriptor;
import dev.deltalog.model.RemoveFile;
import java.util.Optional;

/** What a writer must know of a file in the table in order to replace or remove it. Far smaller than its add. */
public record LiveFile(
        String loggedPath,
        long size,
        Optional<DeletionVectorDescriptor> deletionVector,
        Optional<Long> baseRowId,
        Optional<Long> rowCommitVersion) {

    public static LiveFile of(AddFile add) {
        return new LiveFile(
                add.getPath(),
                add.getSize(),
                add.getDeletionVector(),
                add.getBaseRowId(),
                add.getDefaultRowCommitVersion());
    }

    /** The file as a remove describes it, if it gives a size. */
    public static Optional<LiveFile> claimedBy(RemoveFile remove) {
        return remove.getSize()
                .map(size -> new LiveFile(
                        remove.getPath(),
                        size,
                        remove.getDeletionVector(),
                        remove.getBaseRowId(),
                        remove.getDefaultRowCommitVersion()));
    }

    public boolean hasVector(Optional<DeletionVectorDescriptor> other) {
        return deletionVector
                .map(DeletionVectorDescriptor::uniqueId)
                .equals(other.map(DeletionVectorDescriptor::uniqueId));
    }

    long deletedRows() {
        return deletionVector.map(DeletionVectorDescriptor::getCardinality).orElse(0L);
    }
}

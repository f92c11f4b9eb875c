package dev.deltalog.model;

import dev.deltalog.model.internal.StatsText;
import dev.deltalog.model.internal.json.RemoveFileCopier;
import java.util.Optional;

/** The logic behind the file actions' methods, kept apart so that their schemas read as declarations. */
final class FileActions {
    // Not in the specification, but Delta Spark carries it from an add to its remove, and to no new add.
    private static final String BACK_REFERENCE = "backReference";

    private FileActions() {}

    static RemoveFile remove(AddFileSchema add, long timestamp, boolean dataChange) {
        RemoveFile.Builder remove = RemoveFileCopier.from(add)
                .deletionTimestamp(timestamp)
                .dataChange(dataChange)
                .extendedFileMetadata(true);
        add.getUnknownFields()
                .get(BACK_REFERENCE)
                .ifPresent(value ->
                        remove.unknownFields(UnknownFields.of(JsonObject.empty().with(BACK_REFERENCE, value))));
        return remove.build();
    }

    static AddFile successor(AddFile add) {
        return RemoveFileCopier.successorOf(add)
                .withUnknownFields(add.getUnknownFields().without(BACK_REFERENCE));
    }

    static RowRemoval removeRows(
            AddFile add, DeletionVectorDescriptor deletionVector, boolean updateStats, boolean dataChange) {
        checkReplaces(add, deletionVector);
        AddFile updated = successor(add)
                .withDeletionVector(deletionVector.withMaxRowIndex(Optional.empty()))
                .withDataChange(dataChange);
        if (updateStats) {
            updated = updated.withStats(add.getStats().map(stats -> StatsText.withWideBounds(stats, add.getPath())));
        }
        return new RowRemoval(updated, add.remove(dataChange));
    }

    static Optional<Long> numLogicalRecords(Optional<String> stats, Optional<DeletionVectorDescriptor> deletionVector) {
        return StatsText.numRecords(stats).map(physical -> physical - cardinality(deletionVector));
    }

    static long insertionTime(AddFileSchema add) {
        Optional<String> tag = add.tag(FileTag.INSERTION_TIME);
        try {
            return tag.isPresent() ? Long.parseLong(tag.get()) : Math.multiplyExact(add.getModificationTime(), 1000L);
        } catch (NumberFormatException | ArithmeticException e) {
            String culprit = tag.isPresent()
                    ? "the INSERTION_TIME tag \"" + tag.get() + "\""
                    : "the modificationTime " + add.getModificationTime();
            throw new DeltaLogException(culprit + " of " + add.getPath() + " gives no time in microseconds", e);
        }
    }

    private static void checkReplaces(AddFile add, DeletionVectorDescriptor next) {
        long deleted = cardinality(add.getDeletionVector());
        if (next.getCardinality() < deleted) {
            throw new DeltaLogException("the new deletion vector of " + add.getPath() + " has cardinality "
                    + next.getCardinality() + ", but " + deleted + " rows are deleted already. It replaces the old"
                    + " vector, so merge that into it");
        }
        long rows = add.numPhysicalRecords().orElse(Long.MAX_VALUE);
        long highest = next.getMaxRowIndex().orElse(next.getCardinality() - 1);
        if (highest >= rows) {
            throw new DeltaLogException("the deletion vector reaches row index " + highest + ", but " + add.getPath()
                    + " has only " + rows + " rows");
        }
    }

    private static long cardinality(Optional<DeletionVectorDescriptor> deletionVector) {
        return deletionVector.map(DeletionVectorDescriptor::getCardinality).orElse(0L);
    }
}

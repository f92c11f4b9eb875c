package dev.deltalog.runtime.internal.jobs.follow;

import dev.deltalog.model.AddFile;
import dev.deltalog.model.CommitInfo;
import dev.deltalog.model.DeletionVectorDescriptor;
import dev.deltalog.model.DeltaLogException;
import dev.deltalog.model.FileAction;
import dev.deltalog.model.JsonObject;
import dev.deltalog.model.JsonValue;
import dev.deltalog.model.RemoveFile;
import dev.deltalog.model.StringMap;
import dev.deltalog.runtime.follow.ChangeFile;
import dev.deltalog.runtime.follow.ChangeType;
import dev.deltalog.runtime.follow.FileChange;
import dev.deltalog.runtime.internal.paths.FileKey;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** The files that hold one commit's changed rows. */
record CommitFeed(CommitContent commit, Instant timestamp, LiveFiles live) {
    private static final List<String> MERGE_COUNTS =
            List.of("numTargetRowsInserted", "numTargetRowsUpdated", "numTargetRowsDeleted");

    Stream<ChangeFile> files() {
        if (!commit.changeData().isEmpty()) {
            return commit.changeData().stream()
                    .map(file -> whole(ChangeType.IN_FILE, file, Optional.of(file.getSize())));
        }
        if (commit.info().filter(CommitFeed::onlyCopiedRows).isPresent()) {
            return Stream.empty();
        }
        // A remove of a file that is not live, as one that leaves out its deletion vector, deletes no row.
        Predicate<RemoveFile> deletesRows = commit.has(RemoveFile.class, true) ? live.before(commit) : remove -> false;
        return commit.changes().flatMap(Optional::stream).flatMap(change -> filesOf(change, deletesRows));
    }

    /** Spark's MERGE can rewrite files as a data change although no row changed, and then writes no change data. */
    private static boolean onlyCopiedRows(CommitInfo info) {
        JsonObject metrics = info.getOperationMetrics().orElse(JsonObject.empty());
        return info.getOperation().equals(Optional.of("MERGE"))
                && MERGE_COUNTS.stream().allMatch(name -> metrics.get(name).equals(Optional.of(JsonValue.of("0"))));
    }

    private Stream<ChangeFile> filesOf(FileChange change, Predicate<RemoveFile> deletesRows) {
        Optional<AddFile> added = change.getAdded().filter(AddFile::isDataChange);
        Optional<RemoveFile> removed =
                change.getRemoved().filter(RemoveFile::isDataChange).filter(deletesRows);
        if (added.isPresent() && removed.isPresent()) {
            return betweenVectors(removed.get().getDeletionVector(), added.get());
        }
        return Stream.concat(
                removed.map(file -> whole(ChangeType.DELETE, file, file.getSize())).stream(),
                added.map(file -> whole(ChangeType.INSERT, file, Optional.of(file.getSize()))).stream());
    }

    /** Rows that only the new vector holds were deleted, and those that only the old one holds have come back. */
    private Stream<ChangeFile> betweenVectors(Optional<DeletionVectorDescriptor> before, AddFile file) {
        Optional<DeletionVectorDescriptor> after = file.getDeletionVector();
        if (before.isEmpty() && after.isEmpty()) {
            throw unknowable("removes and adds " + file.getPath() + " without a deletion vector");
        }
        ChangeFile inserted = whole(ChangeType.INSERT, file, Optional.of(file.getSize()));
        return Stream.of(
                        inserted.withChangeType(ChangeType.DELETE)
                                .withOnlyRows(after)
                                .withExceptRows(before),
                        inserted.withOnlyRows(before))
                .filter(rows -> rows.getOnlyRows().isPresent());
    }

    /** All the rows of a logical file. */
    private ChangeFile whole(ChangeType type, FileAction file, Optional<Long> size) {
        StringMap partition = file.getPartitionValues();
        if (partition == null
                && !commit.definition().metadata().getPartitionColumns().isEmpty()) {
            throw unknowable("removes " + file.getPath() + " without its partition values");
        }
        return ChangeFile.builder()
                .version(commit.version())
                .timestamp(timestamp)
                .changeType(type)
                .path(file.getPath())
                .partitionValues(partition == null ? StringMap.of() : partition)
                .size(size)
                .exceptRows(FileKey.vectorOf(file))
                .build();
    }

    private DeltaLogException unknowable(String deed) {
        return new DeltaLogException(
                "version " + commit.version() + " " + deed + ", so its changed rows cannot be told");
    }
}

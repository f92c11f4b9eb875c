package dev.deltalog.cli;

import dev.deltalog.model.CommitInfo;
import dev.deltalog.model.FileAction;
import dev.deltalog.model.JsonObject;
import dev.deltalog.model.SingleAction;
import dev.deltalog.runtime.Commit;
import dev.deltalog.runtime.CorruptLogException;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/**
 * The files and rows that a commit changed.
 *
 * @param addedRows empty if a file has no row count, as is {@code removedRows}
 */
record CommitEffect(
        long addedFiles, long removedFiles, Optional<Long> addedRows, Optional<Long> removedRows, long updatedRows) {
    /** Empty for a damaged commit, which the history still lists. */
    static Optional<CommitEffect> of(Commit commit) {
        Side added = new Side();
        Side removed = new Side();
        try (Stream<SingleAction> lines = commit.lines()) {
            lines.forEach(line -> {
                line.getAdd()
                        .ifPresent(file ->
                                added.count(file, file.getDeletionVector().isPresent()));
                line.getRemove()
                        .ifPresent(file ->
                                removed.count(file, file.getDeletionVector().isPresent()));
            });
        } catch (CorruptLogException e) {
            return Optional.empty();
        }
        JsonObject metrics =
                commit.getCommitInfo().flatMap(CommitInfo::getOperationMetrics).orElse(JsonObject.empty());
        Optional<Long> deleted = metric(metrics, "numDeletedRows", "numTargetRowsDeleted");
        Optional<Long> updated = metric(metrics, "numUpdatedRows", "numTargetRowsUpdated");
        boolean editsRows = commit.getCommitInfo()
                .flatMap(CommitInfo::getOperation)
                .filter(Set.of("DELETE", "UPDATE", "MERGE")::contains)
                .isPresent();
        if (editsRows && (deleted.isPresent() || updated.isPresent())) {
            // Only the writer can tell the rows that it changed from those that it copied.
            Optional<Long> inserted = metric(metrics, "numTargetRowsInserted").or(() -> Optional.of(0L));
            return Optional.of(new CommitEffect(
                    added.files, removed.files, inserted, deleted.or(() -> Optional.of(0L)), updated.orElse(0L)));
        }
        // A file that gets a new deletion vector is on both sides, with the rows that stay.
        long kept = added.hasVector || removed.hasVector ? Math.min(added.rows.orElse(0L), removed.rows.orElse(0L)) : 0;
        return Optional.of(new CommitEffect(
                added.files,
                removed.files,
                added.rows.map(rows -> rows - kept),
                removed.rows.map(rows -> rows - kept),
                0));
    }

    String files() {
        return (signed("+", Optional.of(addedFiles)) + signed("-", Optional.of(removedFiles))).strip();
    }

    String rows() {
        return (signed("+", addedRows) + signed("-", removedRows) + signed("~", Optional.of(updatedRows))).strip();
    }

    private static String signed(String sign, Optional<Long> count) {
        return count.equals(Optional.of(0L))
                ? ""
                : sign + count.map(Text::number).orElse("?") + " ";
    }

    /** Spark logs a metric as text, and other writers as a number. */
    private static Optional<Long> metric(JsonObject metrics, String... names) {
        return Stream.of(names)
                .flatMap(name -> metrics.get(name).stream())
                .map(value -> value.asString().orElseGet(value::toString))
                .filter(text -> text.matches("\\d{1,18}"))
                .map(Long::valueOf)
                .findFirst();
    }

    /** The adds of a commit, or its removes. */
    private static final class Side {
        long files;
        Optional<Long> rows = Optional.of(0L);
        boolean hasVector;

        void count(FileAction file, boolean withVector) {
            files++;
            if (file.isDataChange()) {
                rows = rows.flatMap(sum -> file.numLogicalRecords().map(more -> sum + more));
                hasVector |= withVector;
            }
        }
    }
}

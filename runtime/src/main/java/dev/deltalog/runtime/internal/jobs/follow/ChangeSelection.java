package dev.deltalog.runtime.internal.jobs.follow;

import dev.deltalog.model.CommitInfo;
import dev.deltalog.model.FileAction;
import dev.deltalog.model.RemoveFile;
import dev.deltalog.runtime.DeltaLog;
import dev.deltalog.runtime.Snapshot;
import dev.deltalog.runtime.expressions.Expression;
import dev.deltalog.runtime.follow.ChangeHandling;
import dev.deltalog.runtime.follow.FileChange;
import dev.deltalog.runtime.follow.RefusedChangeException;
import java.util.Optional;
import java.util.function.Predicate;

/** Which changes a follower's caller wants. */
record ChangeSelection(Optional<Expression> partitions, ChangeHandling deletes, ChangeHandling rearrangements) {
    static final ChangeSelection ALL =
            new ChangeSelection(Optional.empty(), ChangeHandling.DELIVER, ChangeHandling.DELIVER);

    interface Wanted {
        /** The part of the change to deliver, if any. */
        Optional<FileChange> partOf(FileChange change);
    }

    Wanted inSnapshot(Snapshot snapshot) {
        return partitions
                .<Wanted>map(filter -> PartitionFilter.inSnapshot(filter, snapshot)::partOf)
                .orElse(Optional::of);
    }

    /** Fails before any of the commit is delivered, if it has a change that is refused. */
    Wanted inCommit(CommitContent commit, DeltaLog log) {
        Optional<PartitionFilter> filter = partitions.map(wanted -> PartitionFilter.inCommit(wanted, commit, log));
        Predicate<FileAction> inPartitions =
                action -> filter.isEmpty() || filter.get().matches(action);
        if (deletes != ChangeHandling.DELIVER && commit.has(RemoveFile.class, true)) {
            Optional<FileAction> deleted = commit.files()
                    .filter(action -> action instanceof RemoveFile && action.isDataChange())
                    .filter(inPartitions)
                    .findFirst();
            if (deleted.isPresent() && deletes == ChangeHandling.FAIL) {
                throw refusal(commit, log, "deletes or updates", deleted.get(), "onDeletes");
            } else if (deleted.isPresent()) {
                // Its adds hold copies of old rows, which would be delivered twice.
                return change -> Optional.empty();
            }
        }
        if (rearrangements == ChangeHandling.FAIL) {
            commit.files()
                    .filter(action -> !action.isDataChange())
                    .filter(inPartitions)
                    .findFirst()
                    .ifPresent(action -> {
                        throw refusal(commit, log, "rearranges", action, "onRearrangements");
                    });
        }
        return change -> (filter.isEmpty() ? Optional.of(change) : filter.get().partOf(change))
                .filter(part -> rearrangements == ChangeHandling.DELIVER || part.changesData());
    }

    private static RefusedChangeException refusal(
            CommitContent commit, DeltaLog log, String deed, FileAction file, String setting) {
        String operation = commit.info()
                .flatMap(CommitInfo::getOperation)
                .map(name -> " (" + name + ")")
                .orElse("");
        return new RefusedChangeException(
                "version " + commit.version() + operation + " of " + log.getTableRoot() + " " + deed + " rows of "
                        + file.getPath() + ". To go on, choose DELIVER or SKIP with " + setting,
                commit.version());
    }
}

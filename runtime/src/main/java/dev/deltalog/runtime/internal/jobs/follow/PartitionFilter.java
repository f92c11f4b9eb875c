package dev.deltalog.runtime.internal.jobs.follow;

import dev.deltalog.model.AddFile;
import dev.deltalog.model.DeltaLogException;
import dev.deltalog.model.FileAction;
import dev.deltalog.model.RemoveFile;
import dev.deltalog.model.StringMap;
import dev.deltalog.model.types.StructField;
import dev.deltalog.runtime.DeltaLog;
import dev.deltalog.runtime.Snapshot;
import dev.deltalog.runtime.expressions.Expression;
import dev.deltalog.runtime.follow.FileChange;
import dev.deltalog.runtime.follow.RefusedChangeException;
import dev.deltalog.runtime.internal.paths.FileKeySet;
import dev.deltalog.runtime.internal.protocol.SchemaField;
import dev.deltalog.runtime.internal.protocol.TableDefinition;
import dev.deltalog.runtime.internal.skipping.FileFilter;
import dev.deltalog.runtime.internal.skipping.PredicateSplitter;
import dev.deltalog.runtime.internal.table.SnapshotImpl;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** A follower's filter at one version. An add is judged by the metadata after its commit, and a remove by that before it. */
final class PartitionFilter {
    private record Bound(FileFilter filter, List<String> keys, List<StructField> columns) {
        static Bound of(Expression partitions, TableDefinition table) {
            FileFilter filter = FileFilter.of(partitions, table.protocol(), table.metadata());
            List<String> names = table.metadata().getPartitionColumns();
            if (!PredicateSplitter.isPartitionOnly(partitions, names)) {
                throw new DeltaLogException("a follower can filter only by the partition columns " + names
                        + ", since a remove need not have statistics, but the filter is " + partitions);
            }
            return new Bound(
                    filter,
                    table.partitionKeys(),
                    table.fields()
                            .filter(table::isPartitionColumn)
                            .map(SchemaField::field)
                            .toList());
        }

        /** Empty if the filter does not fit that version, so that nothing of it was delivered. */
        static Optional<Bound> ifItFits(Expression partitions, Snapshot snapshot) {
            try {
                return Optional.of(of(partitions, Baselines.definitionOf(snapshot)));
            } catch (DeltaLogException e) {
                return Optional.empty();
            }
        }

        boolean mayMatch(AddFile file) {
            return filter.mayMatchPartition(file.getPartitionValues());
        }
    }

    private final Expression partitions;
    private final Bound after;

    /** Empty if it is not known. Then any remove may be that of a file that was delivered. */
    private final Optional<Bound> before;

    private PartitionFilter(Expression partitions, Optional<Bound> before, Bound after) {
        this.partitions = partitions;
        this.before = before;
        this.after = after;
    }

    static PartitionFilter inSnapshot(Expression partitions, Snapshot snapshot) {
        return new PartitionFilter(
                partitions, Optional.empty(), Bound.of(partitions, Baselines.definitionOf(snapshot)));
    }

    /** Fails if the commit's metadata moves a file into or out of the filter, since no change would say so. */
    static PartitionFilter inCommit(Expression partitions, CommitContent commit, DeltaLog log) {
        Bound after = Bound.of(partitions, commit.definition());
        if (!commit.hasMetadata()) {
            return new PartitionFilter(partitions, Optional.of(after), after);
        }
        Optional<Snapshot> previous = Baselines.before(log, commit.version());
        Optional<Bound> before = previous.flatMap(snapshot -> Bound.ifItFits(partitions, snapshot));
        PartitionFilter filter = new PartitionFilter(partitions, before, after);
        before.filter(old ->
                        !old.columns().equals(after.columns()) || !old.keys().equals(after.keys()))
                .ifPresent(old -> filter.checkFilesThatStay(old, previous.orElseThrow(), commit));
        return filter;
    }

    private void checkFilesThatStay(Bound old, Snapshot previous, CommitContent commit) {
        FileKeySet removed =
                new FileKeySet(SnapshotImpl.stateOf(previous).table().budget());
        commit.files().filter(RemoveFile.class::isInstance).map(commit::keyOf).forEach(removed::add);
        try (Stream<AddFile> files = previous.scan().withoutStats().files()) {
            files.filter(file -> old.mayMatch(file) != after.mayMatch(file) && !removed.contains(commit.keyOf(file)))
                    .findFirst()
                    .ifPresent(file -> {
                        throw new RefusedChangeException(
                                "version " + commit.version() + " of " + previous.getTableRoot()
                                        + " changes the partition columns, and so whether " + file.getPath()
                                        + " matches "
                                        + partitions + ". Start again from a snapshot",
                                commit.version());
                    });
        }
    }

    /** Whether the action is within the filter, as far as is known. */
    boolean matches(FileAction action) {
        if (action instanceof AddFile add) {
            return matchesAdd(add);
        }
        Bound bound = before.orElse(after);
        StringMap values = action.getPartitionValues();
        // A remove may lack its partition, or date from when the table had other partition columns.
        return values == null
                || !values.keySet().containsAll(bound.keys())
                || bound.filter().mayMatchPartition(values);
    }

    /** A follower has no residual to hand back, so a file that only may match is refused. */
    private boolean matchesAdd(AddFile add) {
        after.filter().checkPartitionValues(add);
        boolean mayMatch = after.mayMatch(add);
        if (mayMatch
                && !after.filter().isDecidedByPartition()
                && !after.filter().mustMatchPartition(add.getPartitionValues())) {
            throw new DeltaLogException("the partition values " + add.getPartitionValues() + " of " + add.getPath()
                    + " do not decide " + after.filter().residual().orElse(partitions)
                    + ". Leave that out of the follower's filter, and apply it to the changes yourself");
        }
        return mayMatch;
    }

    /** An add outside the filter is left out even beside a remove that is kept, because its own remove would never follow. */
    Optional<FileChange> partOf(FileChange change) {
        if (change.getAdded().filter(this::matches).isPresent()) {
            return Optional.of(change);
        }
        return change.getRemoved()
                .filter(remove -> before.isEmpty() || matches(remove))
                .map(remove -> change.withAdded(Optional.empty()));
    }
}

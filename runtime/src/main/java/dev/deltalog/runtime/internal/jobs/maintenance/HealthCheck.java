package dev.deltalog.runtime.internal.jobs.maintenance;

import dev.deltalog.model.AddFile;
import dev.deltalog.model.DeletionVectorDescriptor;
import dev.deltalog.model.OpenEnum;
import dev.deltalog.model.StringMap;
import dev.deltalog.runtime.Snapshot;
import dev.deltalog.runtime.internal.checkpoint.AddQuery;
import dev.deltalog.runtime.internal.io.concurrent.Cursors;
import dev.deltalog.runtime.internal.log.ListedCheckpoint;
import dev.deltalog.runtime.internal.protocol.TableDefinition;
import dev.deltalog.runtime.internal.protocol.TypeKind;
import dev.deltalog.runtime.internal.report.JobRun;
import dev.deltalog.runtime.internal.snapshot.TableState;
import dev.deltalog.runtime.internal.table.SnapshotImpl;
import dev.deltalog.runtime.internal.upkeep.Checkpointer;
import dev.deltalog.runtime.maintenance.HealthAdvice;
import dev.deltalog.runtime.maintenance.HealthReport;
import dev.deltalog.runtime.maintenance.HealthTopic;
import dev.deltalog.runtime.maintenance.RewritePlanner;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.LongConsumer;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** Counts the live files for a health report. */
public final class HealthCheck {
    // The thresholds of Delta Spark's auto compaction.
    private static final long SMALL_FILE_SIZE = 64L << 20;
    private static final int FILES_WORTH_MERGING = 50;

    private final FileTally all = new FileTally();
    private final FileTally small = new FileTally();
    private final FileTally withManyDeletedRows = new FileTally();
    private final FileTally withoutStatistics = new FileTally();
    private final Set<StringMap> partitionsWithSmallFiles = new HashSet<>();
    private final Snapshot snapshot;
    private final Predicate<AddFile> isClusteredByOthers;
    private long filesToMerge;
    private long deletedRows;

    private HealthCheck(Snapshot snapshot, JobRun run) {
        this.snapshot = snapshot;
        this.isClusteredByOthers = RewritePlannerImpl.clusteredByOthers(snapshot);
        LongConsumer progress = run.step("reading the files", Optional.empty());
        Cursors.forEach(SnapshotImpl.stateOf(snapshot).adds(AddQuery.ALL), file -> {
            count(file);
            progress.accept(1);
        });
    }

    private static HealthCheck count(Snapshot snapshot) {
        return JobRun.planning(
                SnapshotImpl.stateOf(snapshot).table().reporter(), "HEALTH", run -> new HealthCheck(snapshot, run));
    }

    public static HealthReport of(Snapshot snapshot) {
        return count(snapshot).report(SnapshotImpl.stateOf(snapshot));
    }

    /** The rewrite that ends the advice on small files and deleted rows, if there is such advice. */
    static Optional<RewritePlanner> dueRewrite(Snapshot snapshot) {
        HealthCheck health = count(snapshot);
        return health.shouldMerge() || health.shouldPurge()
                ? Optional.of(RewritePlanner.of(snapshot)
                        .smallFileSize(SMALL_FILE_SIZE)
                        .purging())
                : Optional.empty();
    }

    /** Whether the command {@code optimize} can copy the values of every column. */
    static boolean canOptimize(Snapshot snapshot) {
        return new TableDefinition(snapshot.getProtocol(), snapshot.getMetadata())
                .fields()
                .flatMap(field -> field.typesByStep().values().stream())
                .map(TypeKind::of)
                .noneMatch(Set.of(TypeKind.VARIANT, TypeKind.GEOSPATIAL, TypeKind.UNKNOWN)::contains);
    }

    private boolean shouldMerge() {
        return filesToMerge >= FILES_WORTH_MERGING;
    }

    private boolean shouldPurge() {
        return withManyDeletedRows.summary().getCount() > 0;
    }

    private void count(AddFile file) {
        all.add(file.getPath(), file.getSize());
        if (file.getSize() < SMALL_FILE_SIZE) {
            small.add(file.getPath(), file.getSize());
            // The first small file of a partition has nothing to be merged with.
            if (!isClusteredByOthers.test(file) && !partitionsWithSmallFiles.add(file.getPartitionValues())) {
                filesToMerge++;
            }
        }
        if (RewritePlannerImpl.hasManyDeletedRows(file, RewritePlannerImpl.MAX_DELETED_RATIO)) {
            withManyDeletedRows.add(file.getPath(), file.getSize());
        }
        if (file.numPhysicalRecords().isEmpty()) {
            withoutStatistics.add(file.getPath(), file.getSize());
        }
        deletedRows += file.getDeletionVector()
                .map(DeletionVectorDescriptor::getCardinality)
                .orElse(0L);
    }

    /** The checkpoint is asked for after the files are read, which is what passes over a damaged one. */
    private HealthReport report(TableState state) {
        Optional<Long> checkpoint =
                Optional.ofNullable(state.segment().checkpoint()).map(ListedCheckpoint::version);
        long commits = state.version() - checkpoint.orElse(-1L);
        return HealthReport.builder()
                .checkpointVersion(checkpoint)
                .commitsSinceCheckpoint(commits)
                .files(all.summary())
                .smallFiles(small.summary())
                .deletedRows(deletedRows)
                .filesWithManyDeletedRows(withManyDeletedRows.summary())
                .filesWithoutStatistics(withoutStatistics.summary())
                .advice(advice(commits, Checkpointer.interval(state.metadata())))
                .build();
    }

    private List<HealthAdvice> advice(long commits, long interval) {
        boolean canOptimize = canOptimize(snapshot);
        return Stream.of(
                        adviseIf(
                                commits > 2 * interval,
                                HealthTopic.CHECKPOINT,
                                "Write a checkpoint. Readers replay " + commits + " commits, although one is due every "
                                        + interval + "."),
                        adviseIf(
                                shouldMerge(),
                                HealthTopic.SMALL_FILES,
                                "Merge the small files, with "
                                        + (canOptimize ? "deltalog optimize" : "Spark's OPTIMIZE")
                                        + ". Many of them share a partition."),
                        adviseIf(
                                shouldPurge(),
                                HealthTopic.DELETED_ROWS,
                                "Rewrite the files with many deleted rows, with "
                                        + (canOptimize ? "deltalog optimize --purge" : "Spark's REORG")
                                        + ". Readers still read those rows."),
                        adviseIf(
                                withoutStatistics.summary().getCount() > 0,
                                HealthTopic.STATISTICS,
                                "Run analyze, which takes statistics from the footers, or deltalog analyze --from-rows, which also computes those that footers lack. Only a filter on partitions can skip a file without them."))
                .flatMap(Optional::stream)
                .toList();
    }

    private static Optional<HealthAdvice> adviseIf(boolean needed, HealthTopic topic, String message) {
        return needed
                ? Optional.of(HealthAdvice.builder()
                        .topic(OpenEnum.of(topic))
                        .message(message)
                        .build())
                : Optional.empty();
    }
}

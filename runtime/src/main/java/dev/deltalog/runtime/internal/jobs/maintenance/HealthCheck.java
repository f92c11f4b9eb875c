package dev.deltalog.runtime.internal.jobs.maintenance;

import dev.deltalog.model.AddFile;
import dev.deltalog.model.DeletionVectorDescriptor;
import dev.deltalog.model.OpenEnum;
import dev.deltalog.model.StringMap;
import dev.deltalog.runtime.Snapshot;
import dev.deltalog.runtime.internal.checkpoint.AddQuery;
import dev.deltalog.runtime.internal.io.concurrent.Cursors;
import dev.deltalog.runtime.internal.log.ListedCheckpoint;
import dev.deltalog.runtime.internal.report.JobRun;
import dev.deltalog.runtime.internal.snapshot.TableState;
import dev.deltalog.runtime.internal.table.SnapshotImpl;
import dev.deltalog.runtime.internal.upkeep.Checkpointer;
import dev.deltalog.runtime.maintenance.HealthAdvice;
import dev.deltalog.runtime.maintenance.HealthReport;
import dev.deltalog.runtime.maintenance.HealthTopic;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.LongConsumer;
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
    private long deletedRows;

    private HealthCheck() {}

    public static HealthReport of(Snapshot snapshot) {
        TableState state = SnapshotImpl.stateOf(snapshot);
        return JobRun.planning(state.table().reporter(), "HEALTH", run -> {
            HealthCheck health = new HealthCheck();
            LongConsumer progress = run.step("reading the files", Optional.empty());
            Cursors.forEach(state.adds(AddQuery.ALL), file -> {
                health.count(file);
                progress.accept(1);
            });
            return health.report(state);
        });
    }

    private void count(AddFile file) {
        all.add(file.getPath(), file.getSize());
        if (file.getSize() < SMALL_FILE_SIZE) {
            small.add(file.getPath(), file.getSize());
            partitionsWithSmallFiles.add(file.getPartitionValues());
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
        return Stream.of(
                        adviseIf(
                                commits > 2 * interval,
                                HealthTopic.CHECKPOINT,
                                "Write a checkpoint. Readers replay " + commits + " commits, although one is due every "
                                        + interval + "."),
                        adviseIf(
                                small.summary().getCount() - partitionsWithSmallFiles.size() >= FILES_WORTH_MERGING,
                                HealthTopic.SMALL_FILES,
                                "Merge the small files, with RewritePlanner or OPTIMIZE. Many of them share a partition."),
                        adviseIf(
                                withManyDeletedRows.summary().getCount() > 0,
                                HealthTopic.DELETED_ROWS,
                                "Rewrite the files with many deleted rows, with RewritePlanner.purging() or REORG. Readers still read those rows."),
                        adviseIf(
                                withoutStatistics.summary().getCount() > 0,
                                HealthTopic.STATISTICS,
                                "Run analyze, which takes statistics from the footers. Only a filter on partitions can skip a file without them."))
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

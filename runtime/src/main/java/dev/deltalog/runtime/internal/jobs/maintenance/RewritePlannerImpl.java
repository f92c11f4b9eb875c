package dev.deltalog.runtime.internal.jobs.maintenance;

import dev.deltalog.model.AddFile;
import dev.deltalog.runtime.MaintenanceKind;
import dev.deltalog.runtime.Scan;
import dev.deltalog.runtime.Snapshot;
import dev.deltalog.runtime.expressions.Expression;
import dev.deltalog.runtime.internal.report.JobRun;
import dev.deltalog.runtime.internal.snapshot.TableState;
import dev.deltalog.runtime.internal.stats.PartitionKeys;
import dev.deltalog.runtime.internal.stats.TableLayout;
import dev.deltalog.runtime.internal.table.SnapshotImpl;
import dev.deltalog.runtime.internal.upkeep.WriteAccess;
import dev.deltalog.runtime.maintenance.RewriteBin;
import dev.deltalog.runtime.maintenance.RewritePlanner;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Optional;
import java.util.function.LongConsumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Packs the files of a scan into bins. */
public final class RewritePlannerImpl extends RewritePlanner {
    public static final double MAX_DELETED_RATIO = 0.05;

    private static final long TARGET_FILE_SIZE = 1L << 30;

    private final TableState state;

    private final Scan scan;

    private final long targetFileSize;

    private final long smallFileSize;

    private final double maxDeletedRatio;

    private final boolean purges;

    private RewritePlannerImpl(
            TableState state,
            Scan scan,
            long targetFileSize,
            long smallFileSize,
            double maxDeletedRatio,
            boolean purges) {
        this.state = state;
        this.scan = scan;
        this.targetFileSize = targetFileSize;
        this.smallFileSize = smallFileSize;
        this.maxDeletedRatio = maxDeletedRatio;
        this.purges = purges;
    }

    public static RewritePlanner of(Snapshot snapshot) {
        return new RewritePlannerImpl(
                SnapshotImpl.stateOf(snapshot),
                snapshot.scan(),
                TARGET_FILE_SIZE,
                Long.MAX_VALUE,
                MAX_DELETED_RATIO,
                false);
    }

    @Override
    public RewritePlanner filter(Expression partitionPredicate) {
        Scan filtered = scan.filter(partitionPredicate);
        filtered.residual().ifPresent(rest -> {
            throw new IllegalArgumentException(
                    "Partition values alone must decide the filter of a rewrite, but do not decide " + rest);
        });
        return new RewritePlannerImpl(state, filtered, targetFileSize, smallFileSize, maxDeletedRatio, purges);
    }

    @Override
    public RewritePlanner targetFileSize(long bytes) {
        return new RewritePlannerImpl(state, scan, positive(bytes), smallFileSize, maxDeletedRatio, purges);
    }

    @Override
    public RewritePlanner smallFileSize(long bytes) {
        return new RewritePlannerImpl(state, scan, targetFileSize, positive(bytes), maxDeletedRatio, purges);
    }

    @Override
    public RewritePlanner maxDeletedRatio(double ratio) {
        if (!(ratio >= 0 && ratio <= 1)) {
            throw new IllegalArgumentException("A ratio is from 0 to 1, not " + ratio);
        }
        return new RewritePlannerImpl(state, scan, targetFileSize, smallFileSize, ratio, purges);
    }

    @Override
    public RewritePlanner purging() {
        return new RewritePlannerImpl(state, scan, targetFileSize, smallFileSize, maxDeletedRatio, true);
    }

    @Override
    public List<RewriteBin> bins() {
        return JobRun.planning(state.table().reporter(), "OPTIMIZE", run -> {
            WriteAccess.checkWritable(state);
            WriteAccess.require(state, MaintenanceKind.REWRITE);
            List<RewriteBin> bins = candidatesByPartition(run).stream()
                    .flatMap(files -> pack(files).stream())
                    .filter(files -> files.size() > 1 || (purges && hasManyDeletedRows(files.get(0), maxDeletedRatio)))
                    .map(files -> RewriteBin.builder()
                            .partitionValues(files.get(0).getPartitionValues())
                            .files(files)
                            .build())
                    .toList();
            bins.forEach(bin -> run.count(bin.getFiles().size(), bin.sizeInBytes()));
            return bins;
        });
    }

    private Collection<List<AddFile>> candidatesByPartition(JobRun run) {
        PartitionKeys partitions = new PartitionKeys(TableLayout.of(state.protocol(), state.metadata()));
        LongConsumer progress = run.step("reading the files", Optional.empty());
        try (Stream<AddFile> files = scan.files()) {
            return files.peek(file -> progress.accept(1))
                    .filter(file -> file.getSize() < Math.min(smallFileSize, targetFileSize)
                            || hasManyDeletedRows(file, maxDeletedRatio))
                    .sorted(Comparator.comparingLong(AddFile::getSize).thenComparing(AddFile::getPath))
                    .collect(Collectors.groupingBy(partitions::of, LinkedHashMap::new, Collectors.toList()))
                    .values();
        }
    }

    private List<List<AddFile>> pack(List<AddFile> ascending) {
        List<List<AddFile>> bins = new ArrayList<>();
        long room = 0;
        for (AddFile file : ascending) {
            if (bins.isEmpty() || file.getSize() > room) {
                bins.add(new ArrayList<>());
                room = targetFileSize;
            }
            bins.get(bins.size() - 1).add(file);
            room -= file.getSize();
        }
        return bins;
    }

    /** Without a record count, any vector may be too much. */
    public static boolean hasManyDeletedRows(AddFile file, double maxRatio) {
        return file.getDeletionVector()
                .filter(vector -> file.numPhysicalRecords()
                        .map(rows -> (double) vector.getCardinality() / rows > maxRatio)
                        .orElse(true))
                .isPresent();
    }

    private static long positive(long bytes) {
        if (bytes < 1) {
            throw new IllegalArgumentException("A file size must be positive, not " + bytes);
        }
        return bytes;
    }
}

package dev.deltalog.runtime.internal.jobs.maintenance;

import dev.deltalog.model.AddFile;
import dev.deltalog.runtime.MaintenanceKind;
import dev.deltalog.runtime.Scan;
import dev.deltalog.runtime.Snapshot;
import dev.deltalog.runtime.expressions.Expression;
import dev.deltalog.runtime.internal.protocol.PackedActions;
import dev.deltalog.runtime.internal.report.JobRun;
import dev.deltalog.runtime.internal.snapshot.TableState;
import dev.deltalog.runtime.internal.stats.PartitionKeys;
import dev.deltalog.runtime.internal.stats.TableLayout;
import dev.deltalog.runtime.internal.table.SnapshotImpl;
import dev.deltalog.runtime.internal.upkeep.WriteAccess;
import dev.deltalog.runtime.maintenance.BinWriter;
import dev.deltalog.runtime.maintenance.Rewrite;
import dev.deltalog.runtime.maintenance.RewriteBin;
import dev.deltalog.runtime.maintenance.RewritePlanner;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.LongConsumer;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** Packs the files of a scan into bins. */
public final class RewritePlannerImpl extends RewritePlanner {
    public static final double MAX_DELETED_RATIO = 0.05;

    private static final long TARGET_FILE_SIZE = 1L << 30;

    private static final Comparator<byte[]> SMALLEST_FIRST = (a, b) -> {
        int bySize = Long.compare(PackedActions.sizeOfAdd(a), PackedActions.sizeOfAdd(b));
        return bySize != 0 ? bySize : PackedActions.pathOfAdd(a).compareTo(PackedActions.pathOfAdd(b));
    };

    /** Which files are rewritten even alone. Each includes those before it. */
    private enum Purge {
        NONE,
        MANY_DELETED_ROWS,
        ALL
    }

    private final Snapshot snapshot;
    private final Scan scan;
    private final List<Expression> filters;
    private final long targetFileSize;
    private final long smallFileSize;
    private final double maxDeletedRatio;
    private final Purge purge;

    private RewritePlannerImpl(
            Scan scan,
            List<Expression> filters,
            long targetFileSize,
            long smallFileSize,
            double maxDeletedRatio,
            Purge purge) {
        this.snapshot = scan.getSnapshot();
        this.scan = scan;
        this.filters = filters;
        this.targetFileSize = targetFileSize;
        this.smallFileSize = smallFileSize;
        this.maxDeletedRatio = maxDeletedRatio;
        this.purge = purge;
    }

    public static RewritePlanner of(Snapshot snapshot) {
        return new RewritePlannerImpl(
                snapshot.scan(), List.of(), TARGET_FILE_SIZE, Long.MAX_VALUE, MAX_DELETED_RATIO, Purge.NONE);
    }

    @Override
    public Snapshot getSnapshot() {
        return snapshot;
    }

    @Override
    public RewritePlanner filter(Expression partitionPredicate) {
        Scan filtered = scan.filter(partitionPredicate);
        filtered.residual().ifPresent(rest -> {
            throw new IllegalArgumentException(
                    "Partition values alone must decide the filter of a rewrite, but do not decide " + rest
                            + ". The partition columns are "
                            + snapshot.getMetadata().getPartitionColumns()
                            + ", and a timestamp among them needs the writers' zone");
        });
        List<Expression> all =
                Stream.concat(filters.stream(), Stream.of(partitionPredicate)).toList();
        return new RewritePlannerImpl(filtered, all, targetFileSize, smallFileSize, maxDeletedRatio, purge);
    }

    @Override
    public Optional<ZoneId> getZone() {
        return scan.getZone();
    }

    @Override
    public RewritePlanner inZone(ZoneId zone) {
        return new RewritePlannerImpl(
                scan.inZone(zone), filters, targetFileSize, smallFileSize, maxDeletedRatio, purge);
    }

    @Override
    public RewritePlanner targetFileSize(long bytes) {
        return new RewritePlannerImpl(scan, filters, positive(bytes), smallFileSize, maxDeletedRatio, purge);
    }

    @Override
    public RewritePlanner smallFileSize(long bytes) {
        return new RewritePlannerImpl(scan, filters, targetFileSize, positive(bytes), maxDeletedRatio, purge);
    }

    @Override
    public RewritePlanner maxDeletedRatio(double ratio) {
        if (!(ratio >= 0 && ratio <= 1)) {
            throw new IllegalArgumentException("A ratio is from 0 to 1, not " + ratio);
        }
        return new RewritePlannerImpl(scan, filters, targetFileSize, smallFileSize, ratio, purge);
    }

    @Override
    public RewritePlanner purging() {
        return new RewritePlannerImpl(
                scan,
                filters,
                targetFileSize,
                smallFileSize,
                maxDeletedRatio,
                purge == Purge.ALL ? purge : Purge.MANY_DELETED_ROWS);
    }

    @Override
    public RewritePlanner purgingAll() {
        return new RewritePlannerImpl(scan, filters, targetFileSize, smallFileSize, maxDeletedRatio, Purge.ALL);
    }

    @Override
    public List<RewriteBin> bins() {
        return bins(file -> false);
    }

    @Override
    public Rewrite plan(Supplier<BinWriter> engine) {
        Predicate<AddFile> isClustered = clusteredByOthers(snapshot);
        FileTally left = new FileTally();
        List<RewriteBin> bins = bins(file -> {
            boolean isLeft = isClustered.test(file);
            if (isLeft) {
                left.add(file.getPath(), file.getSize());
            }
            return isLeft;
        });
        long count = left.summary().getCount();
        List<String> warnings = count == 0
                ? List.of()
                : List.of(
                        (count == 1 ? "1 file is" : count + " files are")
                                + " left alone, because the protocol lets only the engine that clustered a file cluster it again");
        return new RewriteImpl(snapshot, filters, bins, warnings, engine);
    }

    /** Without clustering columns, a rewrite clusters nothing. */
    static Predicate<AddFile> clusteredByOthers(Snapshot snapshot) {
        boolean isClustered = !snapshot.getClusteringColumns().isEmpty();
        return file -> isClustered && file.getClusteringProvider().isPresent();
    }

    /** @param leaves is asked about each file that could be merged, and need not be purged */
    private List<RewriteBin> bins(Predicate<AddFile> leaves) {
        TableState state = SnapshotImpl.stateOf(snapshot);
        return JobRun.planning(state.table().reporter(), RewriteImpl.OPERATION, run -> {
            WriteAccess.checkWritable(state);
            WriteAccess.require(state, MaintenanceKind.REWRITE);
            Predicate<AddFile> isPurged = purged(run);
            Predicate<AddFile> isMerged = file -> (file.getSize() < Math.min(smallFileSize, targetFileSize)
                            || hasManyDeletedRows(file, maxDeletedRatio))
                    && !leaves.test(file);
            List<List<byte[]>> partitions = byPartition(isPurged.or(isMerged), run);
            List<PackedBins.Bin> bins = state.table().workers().forProcessor().map(partitions, this::pack).stream()
                    .sorted(Comparator.comparing(
                            partition -> partition.get(0).files().get(0), SMALLEST_FIRST))
                    .flatMap(List::stream)
                    .filter(bin -> bin.files().size() > 1
                            || isPurged.test(PackedBins.unpack(bin.files().get(0))))
                    .toList();
            bins.forEach(bin -> run.count(bin.files().size(), bin.sizeInBytes()));
            return new PackedBins(bins);
        });
    }

    private Predicate<AddFile> purged(JobRun run) {
        if (purge != Purge.ALL) {
            return file -> purge == Purge.MANY_DELETED_ROWS && hasManyDeletedRows(file, maxDeletedRatio);
        }
        Set<String> withOldTypes = ConcurrentHashMap.newKeySet();
        TraceSearch.findOldTypes(snapshot, scan::files, file -> withOldTypes.add(file.getPath()), run);
        return file -> file.getDeletionVector().isPresent() || withOldTypes.contains(file.getPath());
    }

    /** Each partition's files, as {@link PackedActions}. */
    private List<List<byte[]>> byPartition(Predicate<AddFile> isTaken, JobRun run) {
        PartitionKeys partitions = new PartitionKeys(TableLayout.of(snapshot.getProtocol(), snapshot.getMetadata()));
        LongConsumer progress = run.step("reading the files", Optional.empty());
        Map<Object, List<byte[]>> taken = new HashMap<>();
        PackedActions packed = new PackedActions();
        try (Stream<AddFile> files = scan.withRowCountsOnly().files()) {
            files.forEach(file -> {
                progress.accept(1);
                if (isTaken.test(file)) {
                    taken.computeIfAbsent(partitions.of(file), key -> new ArrayList<>())
                            .add(packed.add(file).take());
                }
            });
        }
        return List.copyOf(taken.values());
    }

    private List<PackedBins.Bin> pack(List<byte[]> files) {
        files.sort(SMALLEST_FIRST);
        List<PackedBins.Bin> bins = new ArrayList<>();
        for (int start = 0, end = 0; start < files.size(); start = end) {
            long bytes = 0;
            do {
                bytes += PackedActions.sizeOfAdd(files.get(end++));
            } while (end < files.size() && PackedActions.sizeOfAdd(files.get(end)) <= targetFileSize - bytes);
            bins.add(new PackedBins.Bin(files.subList(start, end), bytes));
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

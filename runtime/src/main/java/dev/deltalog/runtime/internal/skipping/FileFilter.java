package dev.deltalog.runtime.internal.skipping;

import dev.deltalog.model.AddFile;
import dev.deltalog.model.DeltaLogException;
import dev.deltalog.model.Metadata;
import dev.deltalog.model.Protocol;
import dev.deltalog.runtime.SplitFilter;
import dev.deltalog.runtime.expressions.BoundPredicate;
import dev.deltalog.runtime.expressions.Expression;
import dev.deltalog.runtime.expressions.Expressions;
import dev.deltalog.runtime.internal.protocol.Feature;
import dev.deltalog.runtime.internal.stats.FileStats;
import dev.deltalog.runtime.internal.stats.StatsReader;
import dev.deltalog.runtime.internal.stats.TableColumn;
import dev.deltalog.runtime.internal.stats.TableLayout;
import java.io.IOException;
import java.time.DateTimeException;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** A predicate bound to a table. It never rules out a file that may hold a matching row. Thread-safe. */
public final class FileFilter {

    private static final int MAX_CACHED_PARTITIONS = 8192;

    private final Form form;
    private final List<Expression> undecided = new ArrayList<>();
    private final RangeCondition matches;

    private final RangeCondition fails;
    private final List<TableColumn> partitionSlots;
    private final List<TableColumn> statsSlots;
    private final StatsEvaluator statsEvaluator;
    private final StatsReader statsReader;
    private final Range[] noStats;
    private final WallClock clock;
    private final SourceRanges sourceRanges;
    private final boolean needsPartitionValues;
    private final Map<Map<String, ? extends @Nullable String>, Partition> partitions = new ConcurrentHashMap<>();

    private FileFilter(Form form) {
        this.form = form;
        this.clock = new WallClock(form.writers().zone());
        List<GeneratedPartition> generated =
                form.generatesColumns() ? GeneratedPartition.allOf(form.layout()) : List.of();
        Binder binder = new Binder(form.layout(), clock);
        PredicateCompiler compiler = new PredicateCompiler(binder);
        matches = compiler.compile(GeneratedPartition.withImplied(form.predicate(), generated, binder), Outcome.MATCH);
        fails = compiler.compile(form.predicate(), Outcome.NO_MATCH);
        for (Expression conjunct : PredicateSplitter.conjuncts(form.predicate())) {
            if (!PredicateSplitter.allTests(conjunct, binder::isDecidedByPartition)) {
                undecided.add(conjunct);
            }
        }
        RangeCondition matchesUndecided = compiler.compile(Expressions.and(undecided), Outcome.MATCH);
        partitionSlots = binder.partitionSlots();
        statsSlots = binder.dataSlots();
        statsEvaluator =
                new StatsEvaluator(matchesUndecided, statsSlots, form.writers().logNaN());
        statsReader = new StatsReader(statsSlots);
        sourceRanges = new SourceRanges(generated, statsSlots, clock);
        needsPartitionValues = !partitionSlots.isEmpty() || !sourceRanges.isEmpty();
        noStats = new Range[statsSlots.size()];
        Arrays.fill(noStats, Range.ANYTHING);
    }

    /** Fails with an {@code ExpressionException} on an unknown column or a type mismatch. */
    public static FileFilter of(Expression predicate, Protocol protocol, Metadata metadata) {
        return new FileFilter(new Form(
                predicate,
                TableLayout.of(protocol, metadata),
                Feature.GENERATED_COLUMNS.isSupported(protocol),
                WriterFacts.NONE));
    }

    /** The filter that {@link #forSplit} described. */
    public static FileFilter of(SplitFilter filter) {
        ZoneId zone;
        try {
            zone = filter.getWriterZone().map(ZoneId::of).orElse(null);
        } catch (DateTimeException e) {
            throw new DeltaLogException("the split is malformed: " + e.getMessage(), e);
        }
        return new FileFilter(new Form(
                Expressions.parse(filter.getPredicate()),
                new TableLayout(filter.getSchema(), filter.getPartitionColumns(), filter.isColumnMapping()),
                filter.isGeneratedColumns(),
                new WriterFacts(filter.isTrustingFloatMaxima(), zone)));
    }

    public SplitFilter forSplit() {
        return SplitFilter.builder()
                .predicate(form.predicate().toString())
                .schema(form.layout().schema())
                .partitionColumns(form.layout().partitionNames())
                .columnMapping(form.layout().mapped())
                .generatedColumns(form.generatesColumns())
                .trustingFloatMaxima(form.writers().logNaN())
                .writerZone(Optional.ofNullable(form.writers().zone()).map(ZoneId::getId))
                .build();
    }

    /** A copy that may skip more, given these facts. */
    public FileFilter knowing(WriterFacts writers) {
        return writers.equals(form.writers())
                ? this
                : new FileFilter(new Form(form.predicate(), form.layout(), form.generatesColumns(), writers));
    }

    /**
     * Whether the file may hold a matching row, going by its partition values and JSON statistics. A malformed
     * partition value keeps the file.
     */
    public boolean mayMatch(AddFile file) {
        return mayMatch(file.getPartitionValues(), file.getStats().orElse(null));
    }

    /**
     * Fails if a partition value that the filter needs is malformed, since the residual does not cover that column.
     * Call this for live files only: a removed one may date from a time when the column had another type.
     */
    public void checkPartitionValues(AddFile file) {
        DeltaLogException failure = partition(file.getPartitionValues()).failure;
        if (failure != null) {
            throw new DeltaLogException(
                    "Cannot filter the file " + file.getPath() + ": " + failure.getMessage(), failure);
        }
    }

    /** As {@link #mayMatch(AddFile)}, for a file that is not built yet. Unreadable statistics keep the file. */
    public boolean mayMatch(Map<String, ? extends @Nullable String> partitionValues, @Nullable String stats) {
        Partition partition = partition(partitionValues);
        if (!partition.mayMatch || !needsStats() || stats == null) {
            return partition.mayMatch;
        }
        try {
            return statsEvaluator.mayMatch(partition.ranges, statsReader.read(stats));
        } catch (IOException malformed) {
            return true;
        }
    }

    /** As {@link #mayMatch(AddFile)}, with statistics that are already decoded for {@link #statsSlots}. */
    public boolean mayMatch(Map<String, ? extends @Nullable String> partitionValues, FileStats stats) {
        Partition partition = partition(partitionValues);
        return partition.mayMatch && (!needsStats() || statsEvaluator.mayMatch(partition.ranges, stats));
    }

    /**
     * Whether the partition may hold a matching row. The map must never change, since the result is cached under it.
     */
    public boolean mayMatchPartition(Map<String, ? extends @Nullable String> partitionValues) {
        return partition(partitionValues).mayMatch;
    }

    /** Whether the bounds on a group's partition values allow a matching row. */
    public boolean mayMatchPartitions(FileGroup files) {
        return matches.mayHold(partitionRanges(files), noStats);
    }

    /** Whether the bounds on a group's statistics allow a matching row. */
    public boolean mayMatchStats(FileGroup files) {
        return !needsStats()
                || statsEvaluator.mayMatch(partitionRanges(files), GroupRanges.ofStatistics(statsSlots, files));
    }

    /** Whether the partition values prove that every row matches. */
    public boolean mustMatchPartition(Map<String, ? extends @Nullable String> partitionValues) {
        return !fails.mayHold(partition(partitionValues).ranges, noStats);
    }

    /** Whether partition values can rule a file out. If not, callers may pass any map as partition values. */
    public boolean needsPartitionValues() {
        return needsPartitionValues;
    }

    public boolean needsStats() {
        return !statsSlots.isEmpty();
    }

    /** The columns whose statistics can rule a file out. A slot of {@link FileStats} is an index into this. */
    public List<TableColumn> statsSlots() {
        return statsSlots;
    }

    /** Whether there is no residual. */
    public boolean isDecidedByPartition() {
        return undecided.isEmpty();
    }

    /** What must still be applied to the rows of the files that are kept. Empty if all of those rows match. */
    public Optional<Expression> residual() {
        return undecided.isEmpty() ? Optional.empty() : Optional.of(Expressions.and(undecided));
    }

    public Optional<BoundPredicate> boundResidual() {
        return residual().map(residual -> PredicateBinding.bind(residual, form.layout(), clock));
    }

    private Range[] partitionRanges(FileGroup files) {
        return partitionSlots.stream()
                .map(column -> GroupRanges.ofPartition(column, files))
                .toArray(Range[]::new);
    }

    private Partition partition(Map<String, ? extends @Nullable String> values) {
        Map<String, ? extends @Nullable String> key = needsPartitionValues ? values : Map.of();
        Partition partition = partitions.get(key);
        if (partition == null) {
            partition = evaluate(values);
            if (partitions.size() >= MAX_CACHED_PARTITIONS) {
                partitions.clear();
            }
            partitions.put(key, partition);
        }
        return partition;
    }

    private Partition evaluate(Map<String, ? extends @Nullable String> values) {
        Range[] ranges = new Range[partitionSlots.size()];
        DeltaLogException failure = null;
        try {
            Arrays.setAll(ranges, slot -> PartitionRanges.of(partitionSlots.get(slot), values, clock));
        } catch (DeltaLogException e) {
            failure = e;
            Arrays.fill(ranges, Range.ANYTHING);
        }
        return new Partition(ranges, matches.mayHold(ranges, sourceRanges.of(values)), failure);
    }

    private static final class Partition {
        final Range[] ranges;
        final boolean mayMatch;
        final @Nullable DeltaLogException failure;

        Partition(Range[] ranges, boolean mayMatch, @Nullable DeltaLogException failure) {
            this.failure = failure;
            this.ranges = ranges;
            this.mayMatch = mayMatch;
        }
    }

    private record Form(Expression predicate, TableLayout layout, boolean generatesColumns, WriterFacts writers) {}
}

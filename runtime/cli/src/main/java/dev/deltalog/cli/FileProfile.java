package dev.deltalog.cli;

import dev.deltalog.cli.internal.json.Detail;
import dev.deltalog.cli.internal.json.FileTotal;
import dev.deltalog.model.AddFile;
import dev.deltalog.model.DeletionVectorDescriptor;
import dev.deltalog.model.StringMap;
import dev.deltalog.runtime.Snapshot;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.LongSummaryStatistics;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** What {@code describe --detail} adds, from one pass over the live files. */
final class FileProfile {
    private static final int LARGEST_PARTITIONS = 10;
    private static final int BAR_WIDTH = 40;

    /** Sizes below 2 to this power share the first bin. Each later bin is twice as wide as the last. */
    private static final int FIRST_BIN = 10;

    private final PartitionNames names;
    private final Map<StringMap, LongSummaryStatistics> partitions = new HashMap<>();
    private final NavigableMap<Integer, LongSummaryStatistics> bins = new TreeMap<>();
    private long rows;
    private long filesWithoutRowCount;
    private long deletedRows;
    private long deletionVectors;

    private FileProfile(PartitionNames names) {
        this.names = names;
    }

    static FileProfile of(Snapshot snapshot, Progress progress) {
        FileProfile profile = new FileProfile(new PartitionNames(snapshot.getMetadata()));
        try (Stream<AddFile> files = snapshot.files()) {
            files.forEach(file -> {
                profile.add(file);
                progress.countFile();
            });
        }
        return profile;
    }

    private void add(AddFile file) {
        long size = file.getSize();
        partitions
                .computeIfAbsent(names.valuesOf(file), unused -> new LongSummaryStatistics())
                .accept(size);
        int bin = Math.max(FIRST_BIN, Long.SIZE - Long.numberOfLeadingZeros(Math.max(size, 0)));
        bins.computeIfAbsent(bin, unused -> new LongSummaryStatistics()).accept(size);
        Optional<Long> count = file.numLogicalRecords();
        rows += count.orElse(0L);
        filesWithoutRowCount += count.isPresent() ? 0 : 1;
        deletedRows += file.getDeletionVector()
                .map(DeletionVectorDescriptor::getCardinality)
                .orElse(0L);
        deletionVectors += file.getDeletionVector().isPresent() ? 1 : 0;
    }

    void addFacts(TextTable facts) {
        String unknown =
                "at least " + Text.number(rows) + " (no count for " + Text.count(filesWithoutRowCount, "file") + ")";
        facts.row("Rows", filesWithoutRowCount == 0 ? Text.number(rows) : unknown);
        facts.row(
                "Deleted rows",
                Text.number(deletedRows)
                        + (deletionVectors == 0 ? "" : ", in " + Text.count(deletionVectors, "deletion vector")));
        if (names.isPartitioned()) {
            facts.row("Partitions", Text.number(partitions.size()));
        }
    }

    void printSections(Terminal terminal) {
        if (!largestPartitions().isEmpty()) {
            terminal.blankLine();
            try (TextTable table = new TextTable(terminal, "LARGEST PARTITIONS", ">FILES", ">SIZE")) {
                largestPartitions()
                        .forEach(partition -> table.row(
                                names.describe(partition.getKey()),
                                Text.number(partition.getValue().getCount()),
                                Text.bytes(partition.getValue().getSum())));
            }
        }
        if (!bins.isEmpty()) {
            terminal.blankLine();
            printHistogram(terminal);
        }
    }

    private void printHistogram(Terminal terminal) {
        long tallest = bins.values().stream()
                .mapToLong(LongSummaryStatistics::getCount)
                .max()
                .orElse(1);
        try (TextTable table = new TextTable(terminal, ">FILE SIZE FROM", ">FILES", "")) {
            for (int bin : usedBins()) {
                long count = sizesIn(bin).getCount();
                String bar = "█".repeat((int) Math.ceil((double) BAR_WIDTH * count / tallest));
                table.row(Text.bytes(lowerBound(bin)).replace(".0", ""), Text.number(count), bar);
            }
        }
    }

    Detail detail() {
        return Detail.builder()
                .numLogicalRecords(Optional.of(rows).filter(unused -> filesWithoutRowCount == 0))
                .numFilesWithoutRecordCount(filesWithoutRowCount)
                .numDeletedRecords(deletedRows)
                .numDeletionVectors(deletionVectors)
                .numPartitions(names.isPartitioned() ? partitions.size() : 0)
                .largestPartitions(largestPartitions().stream()
                        .map(partition -> group(partition.getValue())
                                .partitionValues(partition.getKey())
                                .build())
                        .toList())
                .fileSizeHistogram(usedBins().stream()
                        .map(bin ->
                                group(sizesIn(bin)).fromBytes(lowerBound(bin)).build())
                        .toList())
                .build();
    }

    private List<Map.Entry<StringMap, LongSummaryStatistics>> largestPartitions() {
        return partitions.entrySet().stream()
                .filter(unused -> names.isPartitioned())
                .sorted(Comparator.<Map.Entry<StringMap, LongSummaryStatistics>>comparingLong(
                                partition -> -partition.getValue().getSum())
                        .thenComparing(partition -> names.describe(partition.getKey())))
                .limit(LARGEST_PARTITIONS)
                .toList();
    }

    /** From the smallest file's bin to the largest's, with the empty ones between. */
    private List<Integer> usedBins() {
        return bins.isEmpty()
                ? List.of()
                : IntStream.rangeClosed(bins.firstKey(), bins.lastKey()).boxed().toList();
    }

    private LongSummaryStatistics sizesIn(int bin) {
        return bins.getOrDefault(bin, new LongSummaryStatistics());
    }

    private static long lowerBound(int bin) {
        return bin == FIRST_BIN ? 0 : 1L << (bin - 1);
    }

    private static FileTotal.Builder group(LongSummaryStatistics sizes) {
        return FileTotal.builder().numFiles(sizes.getCount()).sizeInBytes(sizes.getSum());
    }
}

package dev.deltalog.runtime.internal.checksum;

import dev.deltalog.model.AddFile;
import dev.deltalog.model.DeletedRecordCountsHistogram;
import dev.deltalog.model.DeletionVectorDescriptor;
import dev.deltalog.model.FileSizeHistogram;
import dev.deltalog.model.VersionChecksum;
import java.util.Arrays;
import java.util.List;
import java.util.stream.LongStream;

/**
 * The totals and histograms of live files that a checksum holds. If the previous checksum lacks a histogram, it cannot
 * be updated. It is then an empty array here, and is not written.
 */
final class FileTotals {
    private static final long[] DELETED_ROW_BINS = {
        0, 1, 10, 100, 1_000, 10_000, 100_000, 1_000_000, 10_000_000, Integer.MAX_VALUE
    };
    private static final long[] UNKNOWN = {};

    private long files;
    private long bytes;
    private boolean vectorsKnown = true;
    private long vectors;
    private long deletedRows;
    private long[] filesByDeletedRows = new long[DELETED_ROW_BINS.length];

    private long[] sizeBins = standardSizeBins();
    private long[] filesBySize = new long[sizeBins.length];
    private long[] bytesBySize = new long[sizeBins.length];

    static FileTotals of(VersionChecksum checksum) {
        FileTotals totals = new FileTotals();
        if (checksum.getNumFiles() > 0) {
            totals.files = checksum.getNumFiles();
            totals.bytes = checksum.getTableSizeBytes();
            totals.loadVectors(checksum);
            totals.loadSizes(checksum);
        }
        return totals;
    }

    /** The bins that Spark and Kernel use, so that they can update a histogram that we wrote. */
    private static long[] standardSizeBins() {
        long[][] stepsUpToMebibytes = {{4, 40}, {8, 120}, {4, 144}, {16, 576}, {64, 1408}, {128, 2048}, {256, 4096}};
        LongStream.Builder bins = LongStream.builder().add(0);
        LongStream.rangeClosed(13, 22).forEach(power -> bins.add(1L << power));
        long mebibytes = 4;
        for (long[] stretch : stepsUpToMebibytes) {
            while (mebibytes < stretch[1]) {
                mebibytes += stretch[0];
                bins.add(mebibytes << 20);
            }
        }
        LongStream.rangeClosed(33, 38).forEach(power -> bins.add(1L << power));
        return bins.build().toArray();
    }

    private void loadVectors(VersionChecksum checksum) {
        vectorsKnown = checksum.getNumDeletionVectors().isPresent()
                && checksum.getNumDeletedRecords().isPresent();
        vectors = checksum.getNumDeletionVectors().orElse(0L);
        deletedRows = checksum.getNumDeletedRecords().orElse(0L);
        filesByDeletedRows = checksum.getDeletedRecordCountsHistogram()
                .map(histogram -> array(histogram.getDeletedRecordCounts()))
                .filter(counts -> counts.length == DELETED_ROW_BINS.length && sum(counts) == files)
                .orElse(UNKNOWN);
    }

    private void loadSizes(VersionChecksum checksum) {
        sizeBins = UNKNOWN;
        checksum.getFileSizeHistogram().or(checksum::getHistogramOpt).ifPresent(histogram -> {
            long[] bins = array(histogram.getSortedBinBoundaries());
            filesBySize = array(histogram.getFileCounts());
            bytesBySize = array(histogram.getTotalBytes());
            boolean valid = bins.length == filesBySize.length
                    && bins.length == bytesBySize.length
                    && sum(filesBySize) == files
                    && bins[0] == 0;
            sizeBins = valid ? bins : UNKNOWN;
        });
    }

    /** Adds a file to the totals if the sign is +1, and subtracts it if the sign is -1. */
    void count(AddFile file, int sign) {
        long deleted = file.getDeletionVector()
                .map(DeletionVectorDescriptor::getCardinality)
                .orElse(0L);
        files += sign;
        bytes += sign * file.getSize();
        vectors += file.getDeletionVector().isPresent() ? sign : 0;
        deletedRows += sign * deleted;
        if (filesByDeletedRows.length > 0) {
            filesByDeletedRows[bin(DELETED_ROW_BINS, deleted)] += sign;
        }
        if (sizeBins.length > 0) {
            int bin = bin(sizeBins, file.getSize());
            filesBySize[bin] += sign;
            bytesBySize[bin] += sign * file.getSize();
        }
    }

    FileSums sums() {
        return new FileSums(files, bytes, deletedRows);
    }

    boolean isPlausible() {
        return files >= 0 && bytes >= 0 && (files > 0 || bytes == 0);
    }

    void writeTo(VersionChecksum.Builder checksum) {
        checksum.numFiles(files).tableSizeBytes(bytes);
        if (vectorsKnown) {
            checksum.numDeletionVectors(vectors).numDeletedRecords(deletedRows);
        }
        if (filesByDeletedRows.length > 0) {
            checksum.deletedRecordCountsHistogram(DeletedRecordCountsHistogram.builder()
                    .deletedRecordCounts(list(filesByDeletedRows))
                    .build());
        }
        if (sizeBins.length > 0) {
            checksum.fileSizeHistogram(FileSizeHistogram.builder()
                    .sortedBinBoundaries(list(sizeBins))
                    .fileCounts(list(filesBySize))
                    .totalBytes(list(bytesBySize))
                    .build());
        }
    }

    private static int bin(long[] starts, long value) {
        int found = Arrays.binarySearch(starts, value);
        return found >= 0 ? found : Math.max(0, -found - 2);
    }

    private static long sum(long[] values) {
        return Arrays.stream(values).sum();
    }

    private static long[] array(List<Long> values) {
        return values.stream().mapToLong(Long::longValue).toArray();
    }

    private static List<Long> list(long[] values) {
        return Arrays.stream(values).boxed().toList();
    }
}

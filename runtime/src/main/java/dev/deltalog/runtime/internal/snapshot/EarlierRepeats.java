package dev.deltalog.runtime.internal.snapshot;

import dev.deltalog.runtime.internal.checksum.ChecksumFiles;
import dev.deltalog.runtime.internal.checksum.FileSums;
import dev.deltalog.runtime.internal.log.ListedCheckpoint;
import dev.deltalog.runtime.internal.log.ListedChecksum;
import dev.deltalog.runtime.internal.log.LogListing;
import dev.deltalog.runtime.internal.log.LogSegment;
import dev.deltalog.runtime.internal.log.TableContext;
import dev.deltalog.runtime.internal.log.UnusableFiles;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Looks for the cause of a checksum's excess in the commits that a segment's checkpoint and compactions hide. */
final class EarlierRepeats {
    private final TableContext table;
    private final LogSegment segment;
    private final Map<Long, FileSums> harmless = new HashMap<>();

    EarlierRepeats(TableContext table, LogSegment segment) {
        this.table = table;
        this.segment = segment;
    }

    /** Whether paths that were counted twice explain the excess. It replays ever longer parts of the log until they do. */
    boolean explain(long version, FileSums excess) {
        if (harmless.containsKey(version)) {
            return excess.equals(harmless.get(version));
        }
        LogListing whole = LogListing.between(table, 0, segment.version());
        List<Long> starts = Stream.concat(whole.checkpoints().stream().map(ListedCheckpoint::version), Stream.of(-1L))
                .distinct()
                .filter(start -> start < version
                        && whole.firstMissingCommit(start + 1, segment.version())
                                .isEmpty())
                .toList();
        for (int back = 1; back < 2 * starts.size() && !harmless.containsKey(version); back *= 2) {
            replay(whole, starts.get(Math.min(back, starts.size()) - 1));
        }
        return excess.equals(harmless.get(version));
    }

    private void replay(LogListing whole, long start) {
        LogSegment longer = new LogSegment(
                segment.version(),
                whole.checkpoints().stream()
                        .filter(checkpoint -> checkpoint.version() == start)
                        .findFirst()
                        .orElse(null),
                whole.commitFiles(start + 1, segment.version()),
                segment.commit(),
                whole.checksumsOf(start, segment.version()));
        FileComparison files = new FileComparison(
                FileCount.of(table, ReplayPlan.of(table, longer, UnusableFiles.NONE)), -1, FileSums.ZERO);
        for (ListedChecksum listed : longer.checksums()) {
            ChecksumFiles.read(table, listed.file())
                    .filter(checksum -> files.difference(listed.version(), checksum, excess -> false)
                            .isEmpty())
                    .ifPresent(unused -> harmless.put(listed.version(), files.excess()));
        }
    }
}

package dev.deltalog.runtime.internal.jobs.maintenance;

import dev.deltalog.runtime.maintenance.FileSummary;
import java.util.TreeSet;

/** Collects a {@link FileSummary} from files in any order. It is thread-safe. */
final class FileTally {
    private static final int EXAMPLES = 10;

    private final TreeSet<String> examples = new TreeSet<>();
    private long count;
    private long bytes;

    synchronized void add(String path, long size) {
        count++;
        bytes += size;
        if (examples.size() < EXAMPLES || path.compareTo(examples.last()) < 0) {
            examples.add(path);
        }
        if (examples.size() > EXAMPLES) {
            examples.pollLast();
        }
    }

    synchronized FileSummary summary() {
        return FileSummary.builder()
                .count(count)
                .sizeInBytes(bytes)
                .examples(examples)
                .build();
    }
}

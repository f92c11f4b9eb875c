package dev.deltalog.runtime.internal.jobs.maintenance;

import dev.deltalog.runtime.maintenance.FileSummary;
import java.util.List;

/**
 * What a {@link GarbageSearch} found.
 *
 * @param spared the files that only doubt keeps
 * @param reasonsToSpare why, in sentences
 */
record Garbage(
        PackedFiles files,
        FileSummary summary,
        List<String> emptyDirectories,
        long directoriesSeen,
        FileSummary spared,
        List<String> reasonsToSpare) {}

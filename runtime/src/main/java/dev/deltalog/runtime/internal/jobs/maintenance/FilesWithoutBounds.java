package dev.deltalog.runtime.internal.jobs.maintenance;

import dev.deltalog.runtime.maintenance.FileSummary;
import java.util.Collections;
import java.util.Map;
import java.util.TreeMap;

/** Collects the files of a plan that have no bounds, by the reason. It is thread-safe. */
final class FilesWithoutBounds {
    private final Map<String, FileTally> byReason = new TreeMap<>();

    synchronized void add(String reason, String path, long size) {
        byReason.computeIfAbsent(reason, unused -> new FileTally()).add(path, size);
    }

    synchronized Map<String, FileSummary> summaries() {
        Map<String, FileSummary> summaries = new TreeMap<>();
        byReason.forEach((reason, files) -> summaries.put(reason, files.summary()));
        return Collections.unmodifiableMap(summaries);
    }
}

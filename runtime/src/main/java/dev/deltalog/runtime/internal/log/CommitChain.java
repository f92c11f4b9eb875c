package dev.deltalog.runtime.internal.log;

import dev.deltalog.runtime.CorruptLogException;
import dev.deltalog.runtime.files.FileNames;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Chooses the commit files and log compaction files that together cover a range of versions. */
public final class CommitChain {
    private CommitChain() {}

    /** Returns files that cover the range exactly, oldest first. It prefers the widest compactions that fit. */
    public static List<CommitFile> cover(
            TableContext table, LogListing listing, long first, long last, UnusableFiles unusable) {
        if (first > last) {
            return List.of();
        }
        List<CommitFile> candidates = listing.commitFiles(first, last);
        if (listing.compactions().isEmpty() && candidates.size() - 1 == last - first) {
            return candidates;
        }
        for (CommitFile compaction : listing.compactions()) {
            if (compaction.firstVersion() >= first
                    && compaction.lastVersion() <= last
                    && !unusable.contains(compaction.file())) {
                candidates.add(compaction);
            }
        }
        candidates.sort(Comparator.comparingLong(CommitFile::firstVersion).thenComparingLong(CommitFile::lastVersion));
        Map<Long, CommitFile> steps = stepsThatReach(last, candidates);
        if (!steps.containsKey(first)) {
            throw gap(table, listing, firstUncovered(first, candidates), last, unusable);
        }
        List<CommitFile> chain = new ArrayList<>();
        for (CommitFile step = steps.get(first); step != null; step = steps.get(step.lastVersion() + 1)) {
            chain.add(step);
        }
        return chain;
    }

    /** Creates the exception for a missing commit that is needed to rebuild version {@code wanted}. */
    public static CorruptLogException gap(
            TableContext table, LogListing listing, long missing, long wanted, UnusableFiles unusable) {
        StringBuilder problem = new StringBuilder("commit " + missing + " is missing, so version " + wanted
                + " cannot be rebuilt. Restore " + FileNames.deltaFile(table.logPath(), missing)
                + ", or a checkpoint at or after it");
        for (ListedCheckpoint partial : listing.incompleteCheckpoints()) {
            if (partial.version() >= missing && partial.version() <= wanted) {
                problem.append(". The checkpoint at version " + partial.version() + " is incomplete: it has "
                        + partial.files().size() + " of " + partial.expectedFileCount() + " parts");
            }
        }
        return unusable.explain(problem.toString());
    }

    /** Maps each version from which {@code last} can be reached to the widest file that starts such a chain. */
    private static Map<Long, CommitFile> stepsThatReach(long last, List<CommitFile> ascending) {
        Map<Long, CommitFile> steps = new HashMap<>();
        for (int i = ascending.size() - 1; i >= 0; i--) {
            CommitFile commitFile = ascending.get(i);
            if (commitFile.lastVersion() == last || steps.containsKey(commitFile.lastVersion() + 1)) {
                steps.putIfAbsent(commitFile.firstVersion(), commitFile);
            }
        }
        return steps;
    }

    private static long firstUncovered(long first, List<CommitFile> ascending) {
        Set<Long> reached = new HashSet<>(Set.of(first));
        long furthest = first;
        for (CommitFile commitFile : ascending) {
            if (reached.contains(commitFile.firstVersion())) {
                reached.add(commitFile.lastVersion() + 1);
                furthest = Math.max(furthest, commitFile.lastVersion() + 1);
            }
        }
        return furthest;
    }
}

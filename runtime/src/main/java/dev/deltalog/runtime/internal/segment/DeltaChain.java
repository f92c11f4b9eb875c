package dev.deltalog.runtime.internal.segment;

import dev.deltalog.runtime.CorruptLogException;
import dev.deltalog.runtime.files.FileNames;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Spans a range of versions with commits and compactions. */
public final class DeltaChain {
    private DeltaChain() {}

    /** Deltas that cover the range exactly, oldest first, using the widest compactions that fit. */
    public static List<Delta> cover(Table table, LogListing listing, long first, long last, PassedOver passedOver) {
        if (first > last) {
            return List.of();
        }
        List<Delta> candidates = new ArrayList<>();
        listing.commits()
                .subMap(first, true, last, true)
                .forEach((version, file) -> candidates.add(new Delta(version, version, file)));
        if (listing.compactions().isEmpty() && candidates.size() - 1 == last - first) {
            return candidates;
        }
        for (Delta compaction : listing.compactions()) {
            if (compaction.firstVersion() >= first
                    && compaction.lastVersion() <= last
                    && !passedOver.contains(compaction.file())) {
                candidates.add(compaction);
            }
        }
        candidates.sort(Comparator.comparingLong(Delta::firstVersion).thenComparingLong(Delta::lastVersion));
        Map<Long, Delta> steps = stepsThatReach(last, candidates);
        if (!steps.containsKey(first)) {
            throw gap(table, listing, firstUncovered(first, candidates), last, passedOver);
        }
        List<Delta> chain = new ArrayList<>();
        for (Delta step = steps.get(first); step != null; step = steps.get(step.lastVersion() + 1)) {
            chain.add(step);
        }
        return chain;
    }

    /** The failure for a commit that is needed to reach {@code wanted}, but is not there. */
    public static CorruptLogException gap(
            Table table, LogListing listing, long missing, long wanted, PassedOver passedOver) {
        StringBuilder problem = new StringBuilder("commit " + missing + " is missing, so version " + wanted
                + " cannot be rebuilt. Restore " + FileNames.deltaFile(table.logPath(), missing)
                + ", or a checkpoint at or after it");
        for (Checkpoint partial : listing.incompleteCheckpoints()) {
            if (partial.version() >= missing && partial.version() <= wanted) {
                problem.append(". The checkpoint at version " + partial.version() + " is incomplete: it has "
                        + partial.files().size() + " of " + partial.expectedFileCount() + " parts");
            }
        }
        return passedOver.explain(problem.toString());
    }

    /** For each version from which the end can be reached, the widest first step. */
    private static Map<Long, Delta> stepsThatReach(long last, List<Delta> ascending) {
        Map<Long, Delta> steps = new HashMap<>();
        for (int i = ascending.size() - 1; i >= 0; i--) {
            Delta delta = ascending.get(i);
            if (delta.lastVersion() == last || steps.containsKey(delta.lastVersion() + 1)) {
                steps.putIfAbsent(delta.firstVersion(), delta);
            }
        }
        return steps;
    }

    private static long firstUncovered(long first, List<Delta> ascending) {
        Set<Long> reached = new HashSet<>(Set.of(first));
        long furthest = first;
        for (Delta delta : ascending) {
            if (reached.contains(delta.firstVersion())) {
                reached.add(delta.lastVersion() + 1);
                furthest = Math.max(furthest, delta.lastVersion() + 1);
            }
        }
        return furthest;
    }
}

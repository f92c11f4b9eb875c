package dev.deltalog.runtime.internal.txn;

import dev.deltalog.model.AddFile;
import dev.deltalog.runtime.internal.stats.StatsReader;
import java.io.IOException;
import java.util.List;

/** What a commit checks in a file's statistics. */
final class StatsRules {
    private static final StatsReader NO_COLUMNS = new StatsReader(List.of());

    private StatsRules() {}

    /** Readers ignore malformed statistics, so the caller would never learn that the file cannot be skipped. */
    static void checkSyntax(AddFile add, String stats) {
        try {
            NO_COLUMNS.read(stats);
        } catch (IOException e) {
            throw FileRules.invalid(add, "its stats are not valid JSON, or not one JSON object");
        }
    }

    static boolean hasWideBounds(String stats) {
        try {
            return NO_COLUMNS.read(stats).declaresWideBounds();
        } catch (IOException e) {
            return false;
        }
    }
}

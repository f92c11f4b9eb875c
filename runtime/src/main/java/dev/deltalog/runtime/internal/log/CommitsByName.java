package dev.deltalog.runtime.internal.log;

import dev.deltalog.runtime.files.FileNames;
import java.util.OptionalLong;

/** Finds the end of the log by asking for commit files by name, as a second route beside a listing. */
final class CommitsByName {
    private CommitsByName() {}

    /** The newest commit from {@code first} on, if {@code first} exists. It takes one request if that does not. */
    static OptionalLong last(TableContext table, long first) {
        if (!exists(table, first)) {
            return OptionalLong.empty();
        }
        long last = first;
        long step = 1;
        for (; exists(table, last + step); step *= 2) {
            last += step;
        }
        for (step /= 2; step > 0; step /= 2) {
            last += exists(table, last + step) ? step : 0;
        }
        return OptionalLong.of(last);
    }

    private static boolean exists(TableContext table, long version) {
        return version >= 0
                && table.storage()
                        .stat(FileNames.deltaFile(table.logPath(), version))
                        .isPresent();
    }
}

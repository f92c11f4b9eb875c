package dev.deltalog.cli;

import dev.deltalog.runtime.DeltaLog;
import dev.deltalog.runtime.VersionNotFoundException;
import java.time.Instant;

/** What {@code --since} means. */
final class Since {
    private Since() {}

    /** The first version at or after a time, which is the next one if the last commit is older. It fails if commits are lost. */
    static long firstVersion(DeltaLog log, Instant time) {
        try {
            return log.versionAtOrAfter(time);
        } catch (VersionNotFoundException e) {
            if (log.snapshotAt(e.getLatestVersion())
                    .timestamp()
                    .filter(time::isAfter)
                    .isEmpty()) {
                throw e;
            }
            return e.getLatestVersion() + 1;
        }
    }

    /** The same for a list of the surviving commits, which says where it ends. */
    static long firstSurvivingVersion(DeltaLog log, Instant time, Terminal terminal) {
        try {
            return firstVersion(log, time);
        } catch (VersionNotFoundException e) {
            terminal.error("warning: the log reaches back only to version " + e.getEarliestVersion()
                    + ", which is later than " + Text.time(time));
            return e.getEarliestVersion();
        }
    }
}

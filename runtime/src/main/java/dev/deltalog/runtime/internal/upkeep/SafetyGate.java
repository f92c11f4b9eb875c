package dev.deltalog.runtime.internal.upkeep;

import dev.deltalog.model.LastCheckpoint;
import dev.deltalog.model.internal.json.LastCheckpointJson;
import dev.deltalog.runtime.CorruptLogException;
import dev.deltalog.runtime.files.FileNames;
import dev.deltalog.runtime.internal.checksum.ChecksumFiles;
import dev.deltalog.runtime.internal.log.JsonRecordFiles;
import dev.deltalog.runtime.internal.log.LogListing;
import dev.deltalog.runtime.internal.log.TableContext;
import dev.deltalog.runtime.internal.snapshot.TableState;

/**
 * The check that comes before anything irreversible: vacuum, log clean-up, repair, and the checkpoints and compactions that let
 * commits be deleted. One listing or one replay is only a claim, so each is confirmed by a second route.
 */
public final class SafetyGate {
    private SafetyGate() {}

    /**
     * Fails unless the state is a sound version of the table that is there now, and the end of the log is certain. The check of the
     * checksum costs nothing if the state's files have been read in full, so a job passes the gate after it has read them.
     *
     * @return the log from the state's version to its confirmed end
     */
    public static LogListing pass(TableState state) {
        TableContext table = state.table();
        // The hint comes first. One that is written after the listing may rightly be ahead of it.
        long hint = lastCheckpointVersion(table);
        LogListing listing = LogListing.confirmedFrom(table, state.version());
        WriteAccess.checkSameTable(state, listing);
        ChecksumFiles.checkNoCommitIsLost(table, listing, listing.latestVersion());
        if (hint > listing.latestVersion()) {
            throw new CorruptLogException(FileNames.lastCheckpointFile(table.logPath()) + " names version " + hint
                    + ", but the log ends at version " + listing.latestVersion()
                    + ". Restore the later commits, or accept their loss with repair --force");
        }
        state.checkAgainstChecksum();
        return listing;
    }

    /** A file that is malformed says nothing. One that the store fails to give might. */
    private static long lastCheckpointVersion(TableContext table) {
        try {
            return JsonRecordFiles.read(
                            table.storage(), FileNames.lastCheckpointFile(table.logPath()), LastCheckpointJson.CODEC)
                    .map(LastCheckpoint::getVersion)
                    .orElse(-1L);
        } catch (CorruptLogException e) {
            return -1;
        }
    }
}

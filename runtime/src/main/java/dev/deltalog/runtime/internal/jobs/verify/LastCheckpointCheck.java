package dev.deltalog.runtime.internal.jobs.verify;

import static dev.deltalog.runtime.LogProblemKind.BAD_HINT;

import dev.deltalog.model.LastCheckpoint;
import dev.deltalog.model.internal.json.LastCheckpointJson;
import dev.deltalog.runtime.CorruptLogException;
import dev.deltalog.runtime.LogProblem;
import dev.deltalog.runtime.files.FileNames;
import dev.deltalog.runtime.internal.log.JsonRecordFiles;
import dev.deltalog.runtime.internal.log.ListedCheckpoint;
import dev.deltalog.runtime.internal.log.LogListing;
import dev.deltalog.runtime.internal.log.TableContext;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.hadoop.fs.Path;

/** Checks {@code _last_checkpoint}. It is valid for the file to be absent, or to name an older checkpoint. */
record LastCheckpointCheck(Optional<LastCheckpoint> lastCheckpoint, Optional<LogProblem> unreadable) {
    private static final String NAME = "_last_checkpoint";

    static LastCheckpointCheck read(TableContext table) {
        LogContents contents = new LogContents(table);
        Path path = FileNames.lastCheckpointFile(table.logPath());
        try {
            return new LastCheckpointCheck(
                    JsonRecordFiles.read(table.storage(), path, LastCheckpointJson.CODEC), Optional.empty());
        } catch (CorruptLogException e) {
            return new LastCheckpointCheck(
                    Optional.empty(),
                    Optional.of(LogProblem.of(BAD_HINT, Optional.empty(), NAME, contents.describe(e))));
        }
    }

    /** @param fileCounts the number of live files in each checkpoint that could be read */
    Optional<LogProblem> against(LogListing listing, Map<ListedCheckpoint, Integer> fileCounts) {
        return unreadable.or(() -> lastCheckpoint.flatMap(content -> faultOf(content, listing, fileCounts)
                .map(fault -> LogProblem.of(BAD_HINT, Optional.of(content.getVersion()), NAME, NAME + " " + fault))));
    }

    private static Optional<String> faultOf(
            LastCheckpoint lastCheckpoint, LogListing listing, Map<ListedCheckpoint, Integer> fileCounts) {
        int parts = lastCheckpoint.getParts().orElse(1);
        List<ListedCheckpoint> named = listing.checkpoints().stream()
                .filter(checkpoint ->
                        checkpoint.version() == lastCheckpoint.getVersion() && checkpoint.expectedFileCount() == parts)
                .toList();
        if (named.isEmpty()) {
            return Optional.of("names a checkpoint of version " + lastCheckpoint.getVersion()
                    + (parts == 1 ? " in one part" : " in " + parts + " parts")
                    + ", but there is no such complete one");
        }
        List<Long> counts = named.stream()
                .flatMap(checkpoint -> Optional.ofNullable(fileCounts.get(checkpoint)).stream())
                .map(Integer::longValue)
                .toList();
        return lastCheckpoint
                .getNumOfAddFiles()
                .filter(count -> !counts.isEmpty() && !counts.contains(count))
                .map(count -> "records " + count + " files, but the checkpoint has " + counts.get(0));
    }
}

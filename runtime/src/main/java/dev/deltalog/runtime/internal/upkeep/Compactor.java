package dev.deltalog.runtime.internal.upkeep;

import dev.deltalog.model.Action;
import dev.deltalog.model.ActionJson;
import dev.deltalog.model.DeltaLogException;
import dev.deltalog.model.SingleAction;
import dev.deltalog.runtime.CompactionResult;
import dev.deltalog.runtime.CorruptLogException;
import dev.deltalog.runtime.files.FileNames;
import dev.deltalog.runtime.internal.io.Storage;
import dev.deltalog.runtime.internal.io.Store;
import dev.deltalog.runtime.internal.io.StoredFile;
import dev.deltalog.runtime.internal.io.concurrent.Cursors;
import dev.deltalog.runtime.internal.log.CommitFile;
import dev.deltalog.runtime.internal.log.JsonLogFiles;
import dev.deltalog.runtime.internal.log.LogListing;
import dev.deltalog.runtime.internal.log.TableContext;
import dev.deltalog.runtime.internal.report.JobRun;
import dev.deltalog.runtime.internal.snapshot.CommitChecksums;
import dev.deltalog.runtime.internal.snapshot.NetEffect;
import dev.deltalog.runtime.internal.snapshot.TableState;
import java.io.IOException;
import java.io.OutputStream;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.hadoop.fs.Path;

/** Writes the net effect of a range of commits as a log compaction file. */
public final class Compactor {
    private Compactor() {}

    public static CompactionResult compact(TableContext table, long from, long to) {
        return JobRun.applying(table.reporter(), "LOG COMPACTION", run -> compactRange(table, from, to, run, true));
    }

    public static CompactionResult dryRun(TableContext table, long from, long to) {
        return JobRun.planning(table.reporter(), "LOG COMPACTION", run -> compactRange(table, from, to, run, false));
    }

    private static CompactionResult compactRange(TableContext table, long from, long to, JobRun run, boolean writes) {
        if (from < 0 || to <= from) {
            throw new DeltaLogException("Cannot compact versions " + from + " to " + to + ": expected 0 <= from < to");
        }
        TableState last = TableState.at(table, to);
        WriteAccess.checkWritable(last);
        if (writes) {
            Backfill.ifCatalogManaged(table, last.protocol(), to);
        }
        LogListing listing = LogListing.between(table, from, to);
        listing.firstMissingCommit(from, to).ifPresent(version -> {
            throw new DeltaLogException("Cannot compact versions " + from + " to " + to + " of " + table.root()
                    + ": commit " + version + " is no longer in the log");
        });
        Path path = FileNames.compactedDeltaFile(table.logPath(), from, to);
        List<CommitFile> commits = listing.commitFiles(from, to);
        commits.forEach(commit -> run.count(1, commit.file().size()));
        NetEffect effect = new NetEffect(table, commits);
        // A checkpoint or an earlier compaction would hide a cut commit, which this one would then copy.
        SafetyGate.pass(CommitChecksums.stateFromCommits(table, from, to).orElse(last));
        Store.Content content = out -> write(last, effect, out);
        boolean isNew = writes && table.storage().putIfAbsent(path, content);
        if (!isNew && !isValid(table.storage(), path)) {
            if (writes) {
                table.storage().overwrite(path, content);
            } else {
                content.discard();
            }
            isNew = true;
        }
        return CompactionResult.builder()
                .path(path)
                .isNew(isNew)
                .droppedNames(DroppedNames.report(path, effect.unknownActions()))
                .build();
    }

    private static void write(TableState last, NetEffect effect, OutputStream out) throws IOException {
        try (Stream<Action> actions = Cursors.stream(effect.actions())) {
            Iterator<SingleAction> lines = actions.map(Action::wrap).iterator();
            // Readers treat an empty file as truncated, so a range that changes nothing repeats the protocol.
            ActionJson.writeLines(
                    lines.hasNext()
                            ? () -> lines
                            : List.of(last.fromLogAlone().protocol().wrap()),
                    out);
        }
    }

    private static boolean isValid(Storage storage, Path path) {
        try {
            Optional<StoredFile> file = storage.stat(path);
            file.ifPresent(found -> Cursors.forEach(JsonLogFiles.actions(storage, found), line -> {}));
            return file.isPresent();
        } catch (CorruptLogException e) {
            return false;
        }
    }
}

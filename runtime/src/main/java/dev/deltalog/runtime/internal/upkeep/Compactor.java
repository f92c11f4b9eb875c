package dev.deltalog.runtime.internal.upkeep;

import dev.deltalog.model.Action;
import dev.deltalog.model.ActionJson;
import dev.deltalog.model.AddFile;
import dev.deltalog.model.DeltaLogException;
import dev.deltalog.model.DomainMetadata;
import dev.deltalog.model.Metadata;
import dev.deltalog.model.Protocol;
import dev.deltalog.model.RemoveFile;
import dev.deltalog.model.SetTransaction;
import dev.deltalog.model.SingleAction;
import dev.deltalog.runtime.CorruptLogException;
import dev.deltalog.runtime.files.FileNames;
import dev.deltalog.runtime.internal.io.StoredFile;
import dev.deltalog.runtime.internal.io.concurrent.Cursors;
import dev.deltalog.runtime.internal.log.JsonLogFiles;
import dev.deltalog.runtime.internal.log.LogListing;
import dev.deltalog.runtime.internal.log.TableContext;
import dev.deltalog.runtime.internal.paths.FileKey;
import dev.deltalog.runtime.internal.protocol.ProtocolSupport;
import dev.deltalog.runtime.internal.snapshot.TableState;
import java.io.IOException;
import java.io.OutputStream;
import java.util.Collection;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.NavigableMap;
import java.util.Set;
import org.apache.hadoop.fs.Path;
import org.jspecify.annotations.Nullable;

/** Writes the net effect of a range of commits. It holds one commit and the keys seen, never the result. */
public final class Compactor {
    private Compactor() {}

    public static Path compact(TableContext table, long from, long to) {
        if (from < 0 || to <= from) {
            throw new DeltaLogException("Cannot compact versions " + from + " to " + to + ": expected 0 <= from < to");
        }
        TableState last = TableState.at(table, to);
        WriteAccess.checkWritable(last);
        if (ProtocolSupport.isCatalogManaged(last.protocol())) {
            Backfill.upTo(table, to);
        }
        NavigableMap<Long, StoredFile> commits =
                LogListing.from(table, from).commits().subMap(from, true, to, true);
        for (long version = from; version <= to; version++) {
            if (!commits.containsKey(version)) {
                throw new DeltaLogException("Cannot compact versions " + from + " to " + to + " of " + table.root()
                        + ": commit " + version + " is no longer in the log");
            }
        }
        Path path = FileNames.compactedDeltaFile(table.logPath(), from, to);
        Collection<StoredFile> newestFirst = commits.descendingMap().values();
        if (!table.storage().putIfAbsent(path, out -> write(last, newestFirst, out)) && isDamaged(table, path)) {
            table.storage().overwrite(path, out -> write(last, newestFirst, out));
        }
        return path;
    }

    private static void write(TableState last, Collection<StoredFile> newestFirst, OutputStream out)
            throws IOException {
        TableContext table = last.table();
        Set<Object> seen = new HashSet<>();
        for (StoredFile commit : newestFirst) {
            List<SingleAction> lines = Cursors.toList(JsonLogFiles.replayedActions(table.storage(), commit));
            Collections.reverse(lines);
            ActionJson.writeLines(
                    lines.stream()
                            .filter(line -> isFirst(identity(line.unwrap(), table), seen))
                            .toList(),
                    out);
        }
        if (seen.isEmpty()) {
            // Readers take an empty file for a torn one.
            ActionJson.writeLines(List.of(last.protocol().wrap()), out);
        }
    }

    private static boolean isFirst(@Nullable Object identity, Set<Object> seen) {
        return identity != null && seen.add(identity);
    }

    /** Removes and removed domains stay, as they hide actions before the range. Null for what has no lasting effect. */
    private static @Nullable Object identity(Action action, TableContext table) {
        if (action instanceof AddFile add) {
            return FileKey.of(add, table.defaultFileSystem());
        } else if (action instanceof RemoveFile remove) {
            return FileKey.of(remove, table.defaultFileSystem());
        } else if (action instanceof SetTransaction transaction) {
            return List.of(SetTransaction.class, transaction.getAppId());
        } else if (action instanceof DomainMetadata domain) {
            return List.of(DomainMetadata.class, domain.getDomain());
        }
        return action instanceof Protocol || action instanceof Metadata ? action.getClass() : null;
    }

    private static boolean isDamaged(TableContext table, Path path) {
        try {
            return LogReads.commit(table, path).isEmpty();
        } catch (CorruptLogException e) {
            return true;
        }
    }
}

package dev.deltalog.runtime.internal.jobs.drift;

import dev.deltalog.model.JsonObject;
import dev.deltalog.runtime.CorruptLogException;
import dev.deltalog.runtime.Drift;
import dev.deltalog.runtime.internal.checkpoint.OpenCheckpoint;
import dev.deltalog.runtime.internal.io.StoredFile;
import dev.deltalog.runtime.internal.io.concurrent.Batches;
import dev.deltalog.runtime.internal.io.concurrent.Cursors;
import dev.deltalog.runtime.internal.log.CommitWalk;
import dev.deltalog.runtime.internal.log.JsonLogFiles;
import dev.deltalog.runtime.internal.log.ListedCheckpoint;
import dev.deltalog.runtime.internal.log.LogListing;
import dev.deltalog.runtime.internal.log.TableContext;
import dev.deltalog.runtime.internal.log.UnusableFiles;
import dev.deltalog.runtime.internal.log.VersionRange;
import dev.deltalog.runtime.internal.parquet.ParquetLogFile;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.apache.hadoop.fs.Path;

/** Feeds every commit, checkpoint and sidecar of a log to a {@link UnknownNameCounter}. */
public final class DriftScanner {
    private record Line(long version, JsonObject object) {}

    private final TableContext table;
    private final UnknownNameCounter counter = new UnknownNameCounter();

    // Checkpoints may share a sidecar.
    private final Set<Path> seenSidecars = new HashSet<>();

    private DriftScanner(TableContext table) {
        this.table = table;
    }

    public static List<Drift> scan(TableContext table) {
        LogListing listing = LogListing.from(table, 0);
        if (listing.latestVersion() < 0) {
            throw VersionRange.noTable(table, listing);
        }
        DriftScanner scanner = new DriftScanner(table);
        scanner.count(CommitWalk.surviving(table, listing)
                .read(commit -> scanner.readJson(commit.getVersion(), commit.file())));
        List<ListedCheckpoint> newestFirst = listing.checkpoints();
        for (int i = newestFirst.size() - 1; i >= 0; i--) {
            scanner.readCheckpoint(newestFirst.get(i));
        }
        return scanner.counter.findings();
    }

    // As trees and not as actions, so that a known field of a new type does not hide the rest.
    private Batches<Line> readJson(long version, StoredFile file) {
        return Cursors.mapBatches(
                JsonLogFiles.objects(table.storage(), file),
                lines -> lines.stream().map(line -> new Line(version, line)).toList());
    }

    private void count(Batches<Line> lines) {
        Cursors.forEach(lines, line -> counter.addLine(line.version(), line.object()));
    }

    private void readCheckpoint(ListedCheckpoint checkpoint) {
        long version = checkpoint.version();
        try {
            OpenCheckpoint opened = OpenCheckpoint.open(table, checkpoint);
            if (checkpoint.isJson()) {
                count(readJson(version, checkpoint.firstFile()));
            } else {
                opened.manifest()
                        .forEach(line ->
                                line.getProtocol().ifPresent(protocol -> counter.addProtocol(version, protocol)));
                checkpoint.files().forEach(part -> readParquet(version, part));
            }
            for (Path sidecar : opened.sidecarPaths()) {
                if (seenSidecars.add(sidecar)) {
                    readParquet(version, opened.sidecar(sidecar));
                }
            }
        } catch (CorruptLogException e) {
            UnusableFiles.warn(table.storage(), checkpoint.firstFile().path(), e);
        }
    }

    private void readParquet(long version, StoredFile file) {
        ParquetLogFile.open(table.storage(), file)
                .unknownColumns()
                .forEach(column -> counter.addColumn(version, column));
    }
}

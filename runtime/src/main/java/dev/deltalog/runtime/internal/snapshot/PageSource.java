package dev.deltalog.runtime.internal.snapshot;

import dev.deltalog.model.AddFile;
import dev.deltalog.model.SingleAction;
import dev.deltalog.runtime.CorruptLogException;
import dev.deltalog.runtime.internal.checkpoint.AddQuery;
import dev.deltalog.runtime.internal.checkpoint.CheckpointSlice;
import dev.deltalog.runtime.internal.io.StoredFile;
import dev.deltalog.runtime.internal.io.concurrent.Batches;
import dev.deltalog.runtime.internal.io.concurrent.Cursors;
import dev.deltalog.runtime.internal.log.CommitChain;
import dev.deltalog.runtime.internal.log.CommitFile;
import dev.deltalog.runtime.internal.log.JsonLogFiles;
import dev.deltalog.runtime.internal.log.ListedCheckpoint;
import dev.deltalog.runtime.internal.log.LogListing;
import dev.deltalog.runtime.internal.log.LogSegment;
import dev.deltalog.runtime.internal.log.TableContext;
import dev.deltalog.runtime.internal.log.UnusableFiles;
import dev.deltalog.runtime.internal.parquet.ParquetLogFile;
import dev.deltalog.runtime.internal.parquet.RowRange;
import dev.deltalog.runtime.internal.paths.FileKeySet;
import dev.deltalog.runtime.internal.report.Count;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.LongPredicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Reads a version's live files from any {@link PagePosition}. A position holds as long as the checkpoint and the one commit
 * file that it lies in stay the same. It does not matter which commits and compactions cover the other versions, because a
 * file always counts at the version that last added it. Thread-safe.
 */
final class PageSource {
    /** Parquet can be entered at any row. More rows at once save little decoding, and cost more to keep in memory. */
    private static final int MAX_PARQUET_ROWS = 12_800;

    /** A live file, and where it is logged. */
    record Placed(PagePosition position, AddFile file) {}

    /** The matching files of some consecutive rows, and where to go on. That is null at the end of the scan. */
    record MatchedRows(List<Placed> files, @Nullable PagePosition next) {}

    private final TableContext table;
    private final LogSegment segment;
    private final LiveCommitLines commits;
    private final List<CheckpointSlice> checkpointFiles;
    private final long checkpointPrint;

    PageSource(TableContext table, ReplayPlan plan) {
        this.table = table;
        this.segment = plan.segment();
        this.commits = new LiveCommitLines(table, plan);
        // How a file is sliced may change with a release, so positions count files and rows.
        Map<StoredFile, CheckpointSlice> byFile = new LinkedHashMap<>();
        plan.slices(null).forEach(slice -> byFile.putIfAbsent(slice.file(), slice));
        this.checkpointFiles = List.copyOf(byFile.values());
        this.checkpointPrint = PageToken.print(byFile.keySet().stream()
                .map(file -> file.name() + "/" + file.size())
                .collect(Collectors.joining("/")));
    }

    /** Lists the log for the files that the token's position rests on. Empty if they are no longer there. */
    static Optional<PageSource> find(TableContext table, PageToken token) {
        long base = token.checkpointVersion();
        LogListing listing = LogListing.between(table, Math.max(0, base), token.version());
        Stream<Optional<ListedCheckpoint>> candidates = base < 0
                ? Stream.of(Optional.empty())
                : listing.checkpoints().stream()
                        .filter(listed -> listed.version() == base)
                        .map(Optional::of);
        for (Optional<ListedCheckpoint> checkpoint : candidates.toList()) {
            try {
                LogSegment segment = new LogSegment(
                        token.version(), checkpoint.orElse(null), commitFiles(table, listing, token), null, List.of());
                PageSource source = new PageSource(table, ReplayPlan.of(table, segment, UnusableFiles.NONE));
                if (source.serves(token)) {
                    return Optional.of(source);
                }
            } catch (CorruptLogException e) {
                // A commit or a sidecar is missing. A version can have several checkpoints, so the search goes on.
                UnusableFiles.warn(table.storage(), table.logPath(), e);
            }
        }
        return Optional.empty();
    }

    private static List<CommitFile> commitFiles(TableContext table, LogListing listing, PageToken token) {
        long first = token.checkpointVersion() + 1;
        PagePosition position = token.position();
        if (token.isInCheckpoint()) {
            return CommitChain.cover(table, listing, first, token.version(), UnusableFiles.NONE);
        }
        List<CommitFile> files = new ArrayList<>(
                CommitChain.cover(table, listing, first, position.version() - position.part() - 1, UnusableFiles.NONE));
        Stream.concat(
                        listing.commitFiles(position.version(), position.version()).stream(),
                        listing.compactions().stream())
                .filter(position::isIn)
                .findFirst()
                .ifPresent(files::add);
        files.addAll(CommitChain.cover(table, listing, position.version() + 1, token.version(), UnusableFiles.NONE));
        return files;
    }

    static long checkpointVersion(LogSegment segment) {
        ListedCheckpoint checkpoint = segment.checkpoint();
        return checkpoint == null ? -1 : checkpoint.version();
    }

    LogSegment segment() {
        return segment;
    }

    long checkpointPrint() {
        return checkpointPrint;
    }

    /** Whether the token's position means here what it meant where it was made. */
    boolean serves(PageToken token) {
        return token.checkpointVersion() == checkpointVersion(segment)
                && token.checkpointPrint() == checkpointPrint
                && (token.isInCheckpoint() || segment.commitFiles().stream().anyMatch(token.position()::isIn));
    }

    /** Reads on from the position, within one log file. {@code rows} says about how far. */
    MatchedRows read(PagePosition from, AddQuery query, int rows) {
        long base = checkpointVersion(segment);
        if (from.version() == base) {
            return from.part() < checkpointFiles.size()
                    ? fromCheckpoint(from, query, rows)
                    : new MatchedRows(List.of(), null);
        }
        LiveCommitLines.InFile lines = commits.atOrBefore(from.version());
        if (lines == null) {
            return new MatchedRows(List.of(), new PagePosition(base, 0, 0));
        }
        CommitFileReader reader = lines.reader();
        CommitFile file = reader.commitFile();
        return fromJson(
                reader.retains() ? Cursors.of(reader.readAll()) : reader.stream(),
                from.isIn(file) ? from : PagePosition.startOf(file),
                row -> lines.live().get((int) row),
                query,
                rows,
                new PagePosition(file.firstVersion() - 1, 0, 0));
    }

    private MatchedRows fromCheckpoint(PagePosition from, AddQuery query, int rows) {
        CheckpointSlice slice = checkpointFiles.get((int) from.part());
        PagePosition nextFile = new PagePosition(from.version(), from.part() + 1, 0);
        FileKeySet superseded = commits.superseded();
        MatchedRows matched = slice.parquetFile(table.storage())
                .map(parquet -> fromParquet(parquet, from, query, rows, nextFile))
                .orElseGet(() -> fromJson(
                        JsonLogFiles.replayedActions(table.storage(), slice.file()),
                        from,
                        row -> true,
                        query,
                        rows,
                        nextFile));
        if (!superseded.isEmpty()) {
            int read = matched.files().size();
            matched.files()
                    .removeIf(placed -> superseded.contains(table.fileKeys().of(placed.file())));
            table.reporter()
                    .meter()
                    .add(Count.SUPERSEDED, read - matched.files().size());
        }
        return matched;
    }

    private MatchedRows fromParquet(
            ParquetLogFile parquet, PagePosition from, AddQuery query, int rows, PagePosition nextFile) {
        long start = Math.min(from.row(), parquet.rowCount());
        long end = Math.min(start + Math.min(rows, MAX_PARQUET_ROWS), parquet.rowCount());
        List<Placed> files = new ArrayList<>();
        Cursors.forEach(
                parquet.numberedAdds(new RowRange(start, end), query.filter(), query.withStats()),
                found -> files.add(new Placed(from.atRow(found.row()), query.project(found.add()))));
        return new MatchedRows(files, end < parquet.rowCount() ? from.atRow(end) : nextFile);
    }

    // JSON is decoded from its start each time, so a read counts the files that it keeps, and not the lines.
    private MatchedRows fromJson(
            Batches<SingleAction> lines,
            PagePosition from,
            LongPredicate isLive,
            AddQuery query,
            int wanted,
            PagePosition nextFile) {
        List<Placed> files = new ArrayList<>();

        try (Stream<SingleAction> stream = Cursors.stream(lines)) {
            Iterator<SingleAction> actions = stream.iterator();
            for (long row = 0; actions.hasNext(); row++) {
                if (files.size() == wanted) {
                    return new MatchedRows(files, from.atRow(row));
                }
                Optional<AddFile> add = actions.next().getAdd();
                AddFile kept = row >= from.row() && add.isPresent() ? query.apply(add.get(), table.reporter()) : null;
                if (kept != null && isLive.test(row)) {
                    files.add(new Placed(from.atRow(row), kept));
                } else if (kept != null) {
                    table.reporter().meter().add(Count.SUPERSEDED, 1);
                }
            }
        }
        return new MatchedRows(files, nextFile);
    }
}

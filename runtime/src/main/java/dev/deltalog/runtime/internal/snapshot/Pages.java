package dev.deltalog.runtime.internal.snapshot;

import dev.deltalog.model.AddFile;
import dev.deltalog.runtime.CorruptLogException;
import dev.deltalog.runtime.PageTokenException;
import dev.deltalog.runtime.PageTokenException.Reason;
import dev.deltalog.runtime.ScanPage;
import dev.deltalog.runtime.internal.checkpoint.AddQuery;
import dev.deltalog.runtime.internal.snapshot.PageSource.MatchedRows;
import dev.deltalog.runtime.internal.snapshot.PageSource.Placed;
import java.lang.ref.SoftReference;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.apache.hadoop.fs.Path;
import org.jspecify.annotations.Nullable;

/**
 * Cuts one version's files into pages. A token is all that a page needs. What the last page has read is remembered only to
 * spare the next one work, and is given up when memory runs short. Thread-safe.
 */
public final class Pages {
    /** The most rows that are decoded at once. */
    private static final int MAX_ROWS_AT_ONCE = 32_768;

    /**
     * What was read beyond a page.
     *
     * @param token the one that leads to the first matched file that is not taken
     * @param rows how far the next read reaches. It grows while pages follow one another, since each read has to decode
     *     the whole of the Parquet pages that it touches.
     */
    private record UndeliveredFiles(
            PageSource source, PageToken token, AddQuery projection, MatchedRows matched, int taken, int rows) {}

    private final TableState state;
    private final long tablePrint;
    private volatile SoftReference<@Nullable PageSource> lastSource = new SoftReference<>(null);
    private volatile SoftReference<@Nullable UndeliveredFiles> lastUndelivered = new SoftReference<>(null);

    Pages(TableState state) {
        this.state = state;
        this.tablePrint = PageToken.print(state.metadata().getId());
    }

    /** {@code filter} is a text that differs between scans that give different files. */
    public ScanPage first(RowLimit scan, String filter, int size) {
        ReplayPlan plan = state.planToRead().readyForFiles(null);
        PageSource last = lastSource.get();
        PageSource source =
                last != null && last.segment().equals(plan.segment()) ? last : new PageSource(state.table(), plan);
        return read(source, null, scan, PageToken.print(filter), size);
    }

    public ScanPage after(String text, RowLimit scan, String filter, int size) {
        PageToken token = PageToken.parse(text);
        checkBelongs(token, PageToken.print(filter));
        try {
            return read(sourceOf(token), token, scan, token.filterPrint(), size);
        } catch (CorruptLogException e) {
            // Files that were opened earlier may have been cleaned up or replaced since.
            PageSource listedAgain = PageSource.find(state.table(), token).orElseThrow(() -> expired(token, e));
            return read(listedAgain, token, scan, token.filterPrint(), size);
        }
    }

    private void checkBelongs(PageToken token, long filterPrint) {
        Path root = state.table().root();
        if (token.tablePrint() != tablePrint) {
            throw refused(Reason.OTHER_TABLE, "another table than the one that is now at " + root);
        }
        if (token.version() != state.version()) {
            throw refused(
                    Reason.OTHER_VERSION,
                    "version " + token.version() + " of " + root + ", but the scan is of version " + state.version());
        }
        if (token.filterPrint() != filterPrint) {
            throw refused(Reason.OTHER_FILTER, "a scan of " + root + " with another filter or limit");
        }
    }

    private PageSource sourceOf(PageToken token) {
        ReplayPlan plan = state.planToRead();
        PageSource last = lastSource.get();
        if (last != null && last.serves(token)) {
            return last;
        }
        if (PageSource.checkpointVersion(plan.segment()) == token.checkpointVersion()) {
            PageSource own = new PageSource(state.table(), plan);
            if (own.serves(token)) {
                return own;
            }
        }
        return PageSource.find(state.table(), token).orElseThrow(() -> expired(token, null));
    }

    private ScanPage read(PageSource source, @Nullable PageToken token, RowLimit scan, long filterPrint, int size) {
        lastSource = new SoftReference<>(source);
        AddQuery query = scan.toRead();
        Walk walk = new Walk(source, token, query, size);
        Placed next = scan.isMetBy(0) ? null : walk.next();
        if (token != null
                && (next == null || !next.position().equals(token.position()) || print(next) != token.filePrint())) {
            throw expired(token, null);
        }
        FileSelection<AddFile> selection = new FileSelection.LiveFiles(query);
        List<AddFile> files = new ArrayList<>();
        long certainRows = token == null ? 0 : token.certainRows();
        // One file more is read, so that the last page is known to be the last.
        while (next != null && files.size() < size) {
            selection.checkSelected(next.file());
            files.add(scan.project(next.file()));
            certainRows = scan.plus(certainRows, next.file());
            next = scan.isMetBy(certainRows) ? null : walk.next();
        }
        if (next == null && query.filter() == null && !scan.isMetBy(certainRows)) {
            // The last page would otherwise vouch for a listing that is short.
            state.checkAllFiles();
        } else if (token == null || next == null) {
            state.checkIfCheap();
        }
        PageToken nextToken = next == null
                ? null
                : new PageToken(
                        tablePrint,
                        state.version(),
                        filterPrint,
                        PageSource.checkpointVersion(source.segment()),
                        source.checkpointPrint(),
                        next.position(),
                        print(next),
                        certainRows);
        lastUndelivered = new SoftReference<>(nextToken == null ? null : walk.undelivered(nextToken));
        return ScanPage.builder()
                .files(files)
                .nextToken(Optional.ofNullable(nextToken).map(PageToken::text))
                .build();
    }

    private static long print(Placed placed) {
        return PageToken.print(placed.file().getPath());
    }

    private static PageTokenException refused(Reason reason, String owner) {
        return new PageTokenException(reason, "The page token is for " + owner, null);
    }

    private PageTokenException expired(PageToken token, @Nullable Throwable cause) {
        long base = token.checkpointVersion();
        return new PageTokenException(
                Reason.EXPIRED,
                "The page token has expired. The earlier pages came from "
                        + (base < 0 ? "" : "the checkpoint of version " + base + " and ")
                        + "the commits up to version " + token.version() + " in "
                        + state.table().logPath()
                        + ", and some of those files are gone or have changed. Start again from the first page",
                cause);
    }

    /** Goes through the files from a token on, one read after another. */
    private final class Walk {
        private final PageSource source;
        private final AddQuery query;
        private MatchedRows matched;
        private int taken;
        private int rows;

        Walk(PageSource source, @Nullable PageToken token, AddQuery query, int size) {
            this.source = source;
            this.query = query;
            UndeliveredFiles kept = lastUndelivered.get();
            if (kept != null
                    && kept.source().equals(source)
                    && kept.token().equals(token)
                    && kept.projection().equals(query.withFilter(null))) {
                matched = kept.matched();
                taken = kept.taken();
                rows = kept.rows();
            } else {
                matched = new MatchedRows(
                        List.of(), token == null ? new PagePosition(state.version(), 0, 0) : token.position());
                // Some rows hold other actions, or files that later commits removed.
                rows = (int) Math.min(MAX_ROWS_AT_ONCE, size + size / 4L + 8);
            }
        }

        @Nullable
        Placed next() {
            while (taken == matched.files().size()) {
                PagePosition from = matched.next();
                if (from == null) {
                    return null;
                }
                matched = source.read(from, query, rows);
                taken = 0;
                rows = Math.min(MAX_ROWS_AT_ONCE, 2 * rows);
            }
            return matched.files().get(taken++);
        }

        /** What is left, with the file that was taken last. */
        UndeliveredFiles undelivered(PageToken token) {
            return new UndeliveredFiles(source, token, query.withFilter(null), matched, taken - 1, rows);
        }
    }
}

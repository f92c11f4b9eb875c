package dev.deltalog.runtime.internal.log;

import dev.deltalog.runtime.CorruptLogException;
import dev.deltalog.runtime.files.FileNames;
import dev.deltalog.runtime.internal.io.StoredFile;
import dev.deltalog.runtime.internal.io.concurrent.Batches;
import dev.deltalog.runtime.internal.io.concurrent.Cursors;
import dev.deltalog.runtime.internal.io.concurrent.Source;
import java.util.Map;
import java.util.NavigableMap;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The walk over a log's commits. It finds the gaps, and reads ahead. */
public final class CommitWalk {
    /** A reader is only a few batches ahead, however large its file is. */
    private static final long MAX_WEIGHT = 1 << 20;

    private final TableContext table;
    private final NavigableMap<Long, StoredFile> files;

    private CommitWalk(TableContext table, NavigableMap<Long, StoredFile> files) {
        this.table = table;
        this.files = files;
    }

    /** An inclusive range, which may be empty. It fails at once if a commit is missing. */
    public static CommitWalk between(TableContext table, LogListing listing, long first, long last) {
        listing.firstMissingCommit(first, last).ifPresent(version -> {
            throw gap(table, version);
        });
        return new CommitWalk(table, listing.commits().subMap(Math.min(first, last), first <= last, last, true));
    }

    /** Whatever commits are listed, with or without gaps. */
    public static CommitWalk surviving(TableContext table, LogListing listing) {
        return new CommitWalk(table, listing.commits());
    }

    /** The surviving commits from the newest back. It lists older ones, and fails at a gap, only when it gets there. */
    public static Stream<LoggedCommit> newestFirst(TableContext table, LogListing end, long latest) {
        return Cursors.generate(new NewestFirst(table, end, latest)::next);
    }

    /** The commits, oldest first and not yet read. */
    public Stream<LoggedCommit> commits() {
        return files.entrySet().stream().map(listed -> commit(table, listed));
    }

    /** What the reader makes of each commit, oldest first. Several commits are read at once, so the caller closes the cursor. */
    public <T> Batches<T> read(Function<LoggedCommit, Batches<T>> reader) {
        return table.workers()
                .inOrder(commits()
                        .map(commit ->
                                new Source<>(Math.min(commit.file().size(), MAX_WEIGHT), () -> reader.apply(commit)))
                        .toList());
    }

    public static CorruptLogException gap(TableContext table, long version) {
        return new CorruptLogException("commit " + version + " is missing, which leaves a gap in the log. Restore "
                + FileNames.deltaFile(table.logPath(), version));
    }

    /** Whether a missing commit is a gap. If no older one survives, a clean-up has taken it. */
    public static boolean isGap(TableContext table, long missing) {
        return LogListing.from(table, 0).commits().lowerKey(missing) != null;
    }

    private static LoggedCommit commit(TableContext table, Map.Entry<Long, StoredFile> listed) {
        return new LoggedCommit(table.storage(), listed.getKey(), listed.getValue());
    }

    private static final class NewestFirst {
        private final TableContext table;
        private LogListing listing;
        private long newestCheckpoint = -1;

        /** The version that comes next if there is no gap. */
        private long expected;

        NewestFirst(TableContext table, LogListing end, long latest) {
            this.table = table;
            this.listing = enter(end);
            this.expected = latest;
        }

        @Nullable
        LoggedCommit next() {
            Map.Entry<Long, StoredFile> older;
            while ((older = listing.commits().floorEntry(expected)) == null) {
                if (listing.firstVersion() <= 0) {
                    return null;
                }
                listing = enter(Listings.before(table, listing));
            }
            // Below a checkpoint, a hole is just a clean-up in progress.
            if (older.getKey() < expected && older.getKey() >= newestCheckpoint) {
                throw gap(table, older.getKey() + 1);
            }
            expected = older.getKey() - 1;
            return commit(table, older);
        }

        private LogListing enter(LogListing part) {
            part.checkpoints()
                    .forEach(checkpoint -> newestCheckpoint = Math.max(newestCheckpoint, checkpoint.version()));
            return part;
        }
    }
}

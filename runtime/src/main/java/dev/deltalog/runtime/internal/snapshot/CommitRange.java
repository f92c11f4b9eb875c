package dev.deltalog.runtime.internal.snapshot;

import dev.deltalog.runtime.CorruptLogException;
import dev.deltalog.runtime.internal.io.StoredFile;
import dev.deltalog.runtime.internal.io.concurrent.Batches;
import dev.deltalog.runtime.internal.io.concurrent.Cursors;
import dev.deltalog.runtime.internal.io.concurrent.Source;
import dev.deltalog.runtime.internal.log.CommitChain;
import dev.deltalog.runtime.internal.log.CommitFile;
import dev.deltalog.runtime.internal.log.LogListing;
import dev.deltalog.runtime.internal.log.TableContext;
import dev.deltalog.runtime.internal.log.UnusableFiles;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The commits and compactions after a checkpoint, read newest first and in parallel. */
final class CommitRange {
    /** A file above this size is never held in memory whole. */
    static final long MAX_WHOLE_BYTES = 16 << 20;

    private static final long MAX_RETAINED_FILE_BYTES = 256 << 10;
    private static final long MAX_RETAINED_BYTES = 16 << 20;

    // On local disk, handing a small commit to another thread costs more than reading it.
    private static final long TASK_BYTES = 256 << 10;

    private final TableContext table;
    private final List<CommitFileReader> newestFirst;
    private final @Nullable TableIdentity identity;

    private CommitRange(TableContext table, List<CommitFileReader> newestFirst, @Nullable TableIdentity identity) {
        this.table = table;
        this.newestFirst = newestFirst;
        this.identity = identity;
    }

    /** A tail of these deltas, given oldest first, that shares what the other tails have decoded. */
    static CommitRange of(TableContext table, List<CommitFile> deltas, CommitRange... shared) {
        IdentityHashMap<StoredFile, CommitFileReader> known = new IdentityHashMap<>();
        for (CommitRange tail : shared) {
            tail.newestFirst.forEach(reader -> known.put(reader.delta().file(), reader));
        }
        List<CommitFileReader> readers = new ArrayList<>(deltas.size());
        long retainedBytes = 0;
        for (int i = deltas.size() - 1; i >= 0; i--) {
            CommitFile delta = deltas.get(i);
            long size = delta.file().size();
            boolean retains = size <= MAX_RETAINED_FILE_BYTES && retainedBytes + size <= MAX_RETAINED_BYTES;
            retainedBytes += retains ? size : 0;
            CommitFileReader reader = known.get(delta.file());
            readers.add(
                    reader != null && reader.retains() == retains
                            ? reader
                            : new CommitFileReader(table.storage(), delta, retains));
        }
        return new CommitRange(table, readers, null);
    }

    /** The part that holds versions after this one. */
    CommitRange after(long version) {
        int count = 0;
        while (count < newestFirst.size() && newestFirst.get(count).delta().lastVersion() > version) {
            count++;
        }
        return new CommitRange(table, newestFirst.subList(0, count), identity);
    }

    /** The same range, which checks that the table is still this one whenever it lists the log again. */
    CommitRange belongingTo(@Nullable TableIdentity owner) {
        return new CommitRange(table, newestFirst, owner);
    }

    /** Whether reading it takes no call to the store. */
    boolean isInMemory() {
        for (CommitFileReader reader : newestFirst) {
            if (!reader.isInMemory()) {
                return false;
            }
        }
        return true;
    }

    /**
     * Reads each delta with the function, which must find any damage before it returns. A damaged compaction is replaced
     * by what it stood for.
     */
    <T> Batches<T> read(Function<CommitFileReader, Batches<T>> open) {
        List<Source<T>> sources = new ArrayList<>();
        int start = 0;
        long bytes = 0;
        for (int i = 0; i < newestFirst.size(); i++) {
            CommitFileReader reader = newestFirst.get(i);
            bytes += reader.delta().file().size();
            boolean waitsOnNetwork = table.storage().isRemote() && !reader.isInMemory();
            if (waitsOnNetwork || bytes >= TASK_BYTES || i == newestFirst.size() - 1) {
                sources.add(task(newestFirst.subList(start, i + 1), bytes, open));
                start = i + 1;
                bytes = 0;
            }
        }
        return table.workers().inOrder(sources);
    }

    private <T> Source<T> task(
            List<CommitFileReader> readers, long bytes, Function<CommitFileReader, Batches<T>> open) {
        return new Source<>(2 * Math.min(bytes, MAX_WHOLE_BYTES), () -> {
            Batches<T> batches = Cursors.concat(readers, reader -> openOrSubstitute(reader, open, UnusableFiles.NONE));
            return bytes > MAX_WHOLE_BYTES ? batches : Cursors.of(Cursors.toList(batches));
        });
    }

    private <T> Batches<T> openOrSubstitute(
            CommitFileReader reader, Function<CommitFileReader, Batches<T>> open, UnusableFiles earlier) {
        try {
            return open.apply(reader);
        } catch (CorruptLogException e) {
            CommitFile delta = reader.delta();
            if (!delta.isCompaction()) {
                throw e;
            }
            UnusableFiles passedOver = earlier.and(delta.file(), e);
            LogListing listing = LogListing.from(table, delta.firstVersion());
            List<CommitFile> stoodFor =
                    CommitChain.cover(table, listing, delta.firstVersion(), delta.lastVersion(), passedOver);
            if (identity != null) {
                identity.check();
            }
            return Cursors.concat(
                    of(table, stoodFor).newestFirst, substitute -> openOrSubstitute(substitute, open, passedOver));
        }
    }
}

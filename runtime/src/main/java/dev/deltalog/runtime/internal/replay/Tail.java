package dev.deltalog.runtime.internal.replay;

import dev.deltalog.runtime.CorruptLogException;
import dev.deltalog.runtime.internal.concurrent.Batches;
import dev.deltalog.runtime.internal.concurrent.Cursors;
import dev.deltalog.runtime.internal.concurrent.Source;
import dev.deltalog.runtime.internal.segment.Delta;
import dev.deltalog.runtime.internal.segment.DeltaChain;
import dev.deltalog.runtime.internal.segment.LogListing;
import dev.deltalog.runtime.internal.segment.PassedOver;
import dev.deltalog.runtime.internal.segment.Table;
import dev.deltalog.runtime.internal.storage.StoredFile;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.function.Function;

/** The commits and compactions after a checkpoint, read newest first and in parallel. */
final class Tail {
    /** A file above this size is never held in memory whole. */
    static final long MAX_WHOLE_BYTES = 16 << 20;

    private static final long MAX_RETAINED_FILE_BYTES = 256 << 10;
    private static final long MAX_RETAINED_BYTES = 16 << 20;

    // On local disk, handing a small commit to another thread costs more than reading it.
    private static final long TASK_BYTES = 256 << 10;

    private final Table table;
    private final List<DeltaReader> newestFirst;

    private Tail(Table table, List<DeltaReader> newestFirst) {
        this.table = table;
        this.newestFirst = newestFirst;
    }

    /** A tail of these deltas, given oldest first, that shares what the other tails have decoded. */
    static Tail of(Table table, List<Delta> deltas, Tail... shared) {
        IdentityHashMap<StoredFile, DeltaReader> known = new IdentityHashMap<>();
        for (Tail tail : shared) {
            tail.newestFirst.forEach(reader -> known.put(reader.delta().file(), reader));
        }
        List<DeltaReader> readers = new ArrayList<>(deltas.size());
        long retainedBytes = 0;
        for (int i = deltas.size() - 1; i >= 0; i--) {
            Delta delta = deltas.get(i);
            long size = delta.file().size();
            boolean retains = size <= MAX_RETAINED_FILE_BYTES && retainedBytes + size <= MAX_RETAINED_BYTES;
            retainedBytes += retains ? size : 0;
            DeltaReader reader = known.get(delta.file());
            readers.add(
                    reader != null && reader.retains() == retains
                            ? reader
                            : new DeltaReader(table.storage(), delta, retains));
        }
        return new Tail(table, readers);
    }

    /** The part that holds versions after this one. */
    Tail after(long version) {
        int count = 0;
        while (count < newestFirst.size() && newestFirst.get(count).delta().lastVersion() > version) {
            count++;
        }
        return new Tail(table, newestFirst.subList(0, count));
    }

    /**
     * Reads each delta with the function, which must find any damage before it returns. A damaged compaction is replaced
     * by what it stood for.
     */
    <T> Batches<T> read(Function<DeltaReader, Batches<T>> open) {
        List<Source<T>> sources = new ArrayList<>();
        int start = 0;
        long bytes = 0;
        for (int i = 0; i < newestFirst.size(); i++) {
            DeltaReader reader = newestFirst.get(i);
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

    private <T> Source<T> task(List<DeltaReader> readers, long bytes, Function<DeltaReader, Batches<T>> open) {
        return new Source<>(2 * Math.min(bytes, MAX_WHOLE_BYTES), () -> {
            Batches<T> batches = Cursors.concat(readers, reader -> openOrSubstitute(reader, open, PassedOver.NONE));
            return bytes > MAX_WHOLE_BYTES ? batches : Cursors.of(Cursors.toList(batches));
        });
    }

    private <T> Batches<T> openOrSubstitute(
            DeltaReader reader, Function<DeltaReader, Batches<T>> open, PassedOver earlier) {
        try {
            return open.apply(reader);
        } catch (CorruptLogException e) {
            Delta delta = reader.delta();
            if (!delta.isCompaction()) {
                throw e;
            }
            PassedOver passedOver = earlier.and(delta.file(), e);
            LogListing listing = LogListing.from(table, delta.firstVersion());
            List<Delta> stoodFor =
                    DeltaChain.cover(table, listing, delta.firstVersion(), delta.lastVersion(), passedOver);
            return Cursors.concat(
                    of(table, stoodFor).newestFirst, substitute -> openOrSubstitute(substitute, open, passedOver));
        }
    }
}

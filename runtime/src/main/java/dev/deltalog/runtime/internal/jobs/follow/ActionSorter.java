package dev.deltalog.runtime.internal.jobs.follow;

import dev.deltalog.model.FileAction;
import dev.deltalog.runtime.internal.io.ExternalSort;
import dev.deltalog.runtime.internal.io.SpillFile;
import dev.deltalog.runtime.internal.io.concurrent.Batches;
import dev.deltalog.runtime.internal.io.concurrent.Cursors;
import dev.deltalog.runtime.internal.io.concurrent.HeapShare;
import dev.deltalog.runtime.internal.io.concurrent.Workers;
import dev.deltalog.runtime.internal.log.TableContext;
import dev.deltalog.runtime.internal.protocol.FileActionList;
import dev.deltalog.runtime.internal.protocol.PackedActions;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** Sorts any number of file actions in a share of the heap. Sorted runs are packed, and go to a temporary file when it is full. */
final class ActionSorter {
    // Comparator's combinators would take a third of a sort's time.
    static final Comparator<Item> BY_KEY = (a, b) -> {
        int byKey = a.key.compareTo(b.key);
        return byKey != 0 ? byKey : Long.compare(a.number, b.number);
    };
    static final Comparator<Item> BY_NUMBER =
            (a, b) -> a.number != b.number ? Long.compare(a.number, b.number) : a.key.compareTo(b.key);

    record Item(long number, String key, FileAction action) {}

    private final Function<FileAction, String> keyOf;

    private final SpillFile spill;
    private final ExternalSort<Item> sort;
    private final PackedActions packed = new PackedActions();
    private ByteBuffer buffer = ByteBuffer.allocate(0);
    private long heapBytesLeft;
    private boolean hasRuns;

    ActionSorter(Function<FileAction, String> keyOf, Comparator<Item> order, SpillFile spill) {

        this.keyOf = keyOf;

        this.spill = spill;
        long runBytes = spill.budget().bytes(HeapShare.SORTED_ACTIONS);
        this.heapBytesLeft = spill.thresholdBytes() - runBytes;
        this.sort =
                new ExternalSort<>(order, runBytes, item -> FileActionList.heapBytes(item.action()), this::writeBlock);
    }

    /** Sorts by path, however it is spelled, and then by number. */
    static ActionSorter byPath(TableContext table, SpillFile spill) {
        return new ActionSorter(action -> table.fileKeys().canonical(action.getPath()), BY_KEY, spill);
    }

    void add(long number, FileAction action) {
        sort.add(item(number, action));
    }

    /** The items in order, with neighbours that share a value in one list. Nothing may be added afterwards. */
    Stream<List<Item>> groups(Function<Item, Object> shared) {
        return Cursors.stream(batches(shared));
    }

    /** The same, for a caller that closes the stream. A worker merges and unpacks the runs, if there are any. */
    Stream<List<Item>> groups(Function<Item, Object> shared, Workers workers) {
        return hasRuns ? Cursors.stream(workers.ahead(batches(shared))) : groups(shared);
    }

    private Batches<List<Item>> batches(Function<Item, Object> shared) {
        Peeking<Item> items = new Peeking<>(sort.sorted());
        long batchBytes = spill.budget().bytes(HeapShare.BATCH);
        return () -> {
            List<List<Item>> batch = new ArrayList<>();
            for (long bytes = 0; bytes <= batchBytes && items.hasNext(); ) {
                List<Item> group = new ArrayList<>(1);
                Object value = shared.apply(items.peek());
                do {
                    bytes += FileActionList.heapBytes(items.peek().action());
                    group.add(items.next());
                } while (items.hasNext() && shared.apply(items.peek()).equals(value));
                batch.add(group);
            }
            return batch.isEmpty() ? null : batch;
        };
    }

    private Supplier<List<Item>> writeBlock(List<Item> block) {
        hasRuns = true;
        block.forEach(item -> packed.add(item.number()).add(item.action()));
        int length = packed.size();
        heapBytesLeft -= length;
        if (heapBytesLeft >= 0) {
            byte[] bytes = packed.take();
            return () -> unpack(ByteBuffer.wrap(bytes));
        }
        long start = packed.moveTo(spill);
        return () -> readBlock(start, length);
    }

    private synchronized List<Item> readBlock(long start, int length) {
        buffer = buffer.capacity() < length ? ByteBuffer.allocate(length + length / 4) : buffer;
        return unpack(spill.read(start, buffer.clear().limit(length)));
    }

    private List<Item> unpack(ByteBuffer block) {
        List<Item> items = new ArrayList<>();
        while (block.hasRemaining()) {
            items.add(item(block.getLong(), PackedActions.read(block)));
        }
        return items;
    }

    private Item item(long number, FileAction action) {
        return new Item(number, keyOf.apply(action), action);
    }
}

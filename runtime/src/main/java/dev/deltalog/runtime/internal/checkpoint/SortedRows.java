package dev.deltalog.runtime.internal.checkpoint;

import dev.deltalog.model.FileAction;
import dev.deltalog.runtime.internal.io.ExternalSort;
import dev.deltalog.runtime.internal.io.SpillFile;
import dev.deltalog.runtime.internal.io.concurrent.Batches;
import dev.deltalog.runtime.internal.io.concurrent.Cursors;
import dev.deltalog.runtime.internal.io.concurrent.HeapShare;
import dev.deltalog.runtime.internal.io.concurrent.Source;
import dev.deltalog.runtime.internal.io.concurrent.Workers;
import dev.deltalog.runtime.internal.parquet.ActionRows;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import java.util.function.Supplier;

/** Turns file actions into rows on several threads, and sorts those in bounded memory. */
final class SortedRows implements AutoCloseable {
    /** An action as {@link ActionRows} writes it, with its {@link RowOrder} key. */
    @SuppressWarnings("ArrayRecordComponent") // Never compared for equality.
    record Row(byte[] key, byte[] bytes) {
        private static final long OVERHEAD_BYTES = 64;

        long heapBytes() {
            return OVERHEAD_BYTES + key.length + bytes.length;
        }
    }

    private static final long BYTES_PER_BATCH = 2 << 20;
    // In the place of a key's length.
    private static final int SAME_KEY = 0;

    private final Workers workers;
    private final CheckpointLayout layout;
    private final SpillFile spill;
    private final ExternalSort<Row> sort;

    private Batches<Row> merged = Cursors.of(List.of());
    private ByteBuffer buffer = ByteBuffer.allocate(0);
    private long added;
    private long tombstones;

    SortedRows(Workers workers, CheckpointLayout layout) {
        this.workers = workers;
        this.layout = layout;
        this.spill = new SpillFile(workers.context().budget(), HeapShare.SORTED_ROWS);
        this.sort = new ExternalSort<>(
                (a, b) -> Arrays.compareUnsigned(a.key, b.key), spill.thresholdBytes(), Row::heapBytes, this::spill);
    }

    void add(Batches<FileAction> actions) {
        addRows(toRows(actions));
    }

    /** The thread that reads a batch makes its rows too, while the batch is in its cache. */
    void add(List<Source<FileAction>> sources) {
        addRows(workers.interleaved(
                sources.stream().map(source -> source.map(this::toRows)).toList()));
    }

    private void addRows(Batches<Row> rows) {
        Cursors.forEach(rows, row -> {
            sort.add(row);
            added++;
            tombstones += RowOrder.isTombstone(row.key) ? 1 : 0;
        });
    }

    long added() {
        return added;
    }

    long tombstones() {
        return tombstones;
    }

    /** All rows in order, with those of some more adds that are in order already. These are streamed. */
    Iterator<Row> mergedWith(Batches<FileAction> inOrder) {
        merged = toRows(inOrder);
        return sort.mergedWith(Cursors.stream(merged).iterator());
    }

    @Override
    public void close() {
        try (spill) {
            merged.close();
        }
    }

    private Batches<Row> toRows(Batches<FileAction> actions) {
        return workers.compute(actions, batch -> BYTES_PER_BATCH, this::toRows);
    }

    private List<Row> toRows(List<FileAction> batch) {
        List<byte[]> written = layout.rows().of(batch);
        List<Row> rows = new ArrayList<>(batch.size());
        for (int i = 0; i < batch.size(); i++) {
            rows.add(new Row(layout.order().keyOf(batch.get(i)), written.get(i)));
        }
        return rows;
    }

    private Supplier<List<Row>> spill(List<Row> rows) {
        int size = 0;
        for (Row row : rows) {
            size += 2 * Integer.BYTES + row.key.length + row.bytes.length;
        }
        ByteBuffer block = emptyBlock(size);
        byte[] lastKey = {};
        for (Row row : rows) {
            if (Arrays.equals(row.key, lastKey)) {
                block.putInt(SAME_KEY);
            } else {
                block.putInt(row.key.length).put(row.key);
            }
            block.putInt(row.bytes.length).put(row.bytes);
            lastKey = row.key;
        }
        int length = block.position();
        long start = spill.write(block.flip());
        int count = rows.size();
        return () -> restore(spill.read(start, emptyBlock(length)), count);
    }

    /** One buffer serves all blocks, as they are written and read by one thread. A channel would copy one that is not direct. */
    private ByteBuffer emptyBlock(int size) {
        buffer = buffer.capacity() < size ? ByteBuffer.allocateDirect(size + size / 4) : buffer;
        return buffer.clear().limit(size);
    }

    private static List<Row> restore(ByteBuffer block, int count) {
        List<Row> rows = new ArrayList<>(count);
        byte[] key = {};
        while (rows.size() < count) {
            int keyLength = block.getInt();
            key = keyLength == SAME_KEY ? key : take(block, keyLength);
            rows.add(new Row(key, take(block, block.getInt())));
        }
        return rows;
    }

    private static byte[] take(ByteBuffer block, int length) {
        byte[] bytes = new byte[length];
        block.get(bytes);
        return bytes;
    }
}

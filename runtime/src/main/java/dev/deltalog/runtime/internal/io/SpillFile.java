package dev.deltalog.runtime.internal.io;

import static java.nio.file.StandardOpenOption.DELETE_ON_CLOSE;
import static java.nio.file.StandardOpenOption.READ;
import static java.nio.file.StandardOpenOption.WRITE;

import dev.deltalog.runtime.internal.io.concurrent.HeapShare;
import dev.deltalog.runtime.internal.io.concurrent.MemoryBudget;
import dev.deltalog.runtime.internal.text.Log;
import java.io.EOFException;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.util.Objects;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * A temporary file for blocks that do not fit in the heap. It is created by the first write. It goes away when it is closed or
 * collected as garbage, and when the process ends, even by a kill.
 */
public final class SpillFile implements AutoCloseable {
    private final MemoryBudget budget;
    private final HeapShare share;
    private volatile @Nullable FileChannel channel;
    private volatile boolean isClosed;
    private long size;

    /** A file for what exceeds the share. */
    public SpillFile(MemoryBudget budget, HeapShare share) {
        this.budget = budget;
        this.share = share;
    }

    public static SpillFile forActions(MemoryBudget budget) {
        return new SpillFile(budget, HeapShare.FILE_ACTIONS);
    }

    public MemoryBudget budget() {
        return budget;
    }

    /** How much a buffer may hold before it writes here. */
    public long thresholdBytes() {
        return budget.bytes(share);
    }

    /** Stores a block, and gives the way to read it again. */
    public Supplier<byte[]> write(byte[] block) {
        long start = write(ByteBuffer.wrap(block));
        int length = block.length;
        return () -> read(start, ByteBuffer.allocate(length)).array();
    }

    /** Stores what remains in the buffer, and gives its position in the file. */
    public synchronized long write(ByteBuffer block) {
        try {
            if (channel == null) {
                budget.overflowed(share);
                channel = FileChannel.open(Files.createTempFile("deltalog-", ".spill"), READ, WRITE, DELETE_ON_CLOSE);
            }
            long start = size;
            while (block.hasRemaining()) {
                size += channel.write(block, size);
            }
            return start;
        } catch (IOException e) {
            throw IoFailures.cannot("write " + describe(), e);
        }
    }

    /** Fills an empty buffer from a position, and gives it ready to be read. */
    public ByteBuffer read(long start, ByteBuffer block) {
        try {
            while (block.hasRemaining()) {
                if (Objects.requireNonNull(channel).read(block, start + block.position()) < 0) {
                    throw new EOFException("it was cut short");
                }
            }
            return block.flip();
        } catch (IOException e) {
            throw isClosed
                    ? new IllegalStateException("a result is read after it was closed", e)
                    : IoFailures.cannot("read " + describe(), e);
        }
    }

    private static String describe() {
        return "a temporary file in " + System.getProperty("java.io.tmpdir") + " (java.io.tmpdir)";
    }

    @Override
    public synchronized void close() {
        isClosed = true;
        try {
            if (channel != null) {
                channel.close();
            }
        } catch (IOException e) {
            Log.of(SpillFile.class).debug("Could not close {}", describe(), e);
        }
    }
}

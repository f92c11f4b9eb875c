package dev.deltalog.runtime.internal.parquet.format;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.Deque;
import java.util.concurrent.ConcurrentLinkedDeque;
import java.util.concurrent.Semaphore;
import org.xerial.snappy.Snappy;

/**
 * Decompresses with snappy-java, outside the heap. Native code that works on an array holds off the garbage collector before
 * Java 22, so many readers in a small heap could get an {@code OutOfMemoryError} though there is room.
 */
final class SnappyDecoder {
    private static final int MAX_KEPT_BYTES = 16 << 20;

    // Direct memory is freed late, so the buffers are kept. There is at most one for each processor.
    private static final Semaphore PROCESSORS =
            new Semaphore(Runtime.getRuntime().availableProcessors());
    private static final Deque<ByteBuffer> IDLE = new ConcurrentLinkedDeque<>();

    private SnappyDecoder() {}

    /** Returns the number of bytes that the data holds. They are in the target only if that is {@code size}. */
    static int decompress(byte[] source, int offset, int length, byte[] target, int size) throws IOException {
        int needed = Math.addExact(length, size);

        PROCESSORS.acquireUninterruptibly();
        ByteBuffer buffer = IDLE.poll();
        try {
            if (buffer == null || buffer.capacity() < needed) {
                buffer = ByteBuffer.allocateDirect(Math.max(needed, needed + needed / 4));
            }
            return through(buffer, source, offset, length, target, size);
        } finally {
            if (buffer != null && buffer.capacity() <= MAX_KEPT_BYTES) {
                IDLE.push(buffer);
            }
            PROCESSORS.release();
        }
    }

    private static int through(ByteBuffer direct, byte[] source, int offset, int length, byte[] target, int size)
            throws IOException {
        ByteBuffer compressed = direct.slice(0, length).put(0, source, offset, length);
        // The native code does not check the target's bounds, so it runs only if the data states the expected size.
        int stated = Snappy.uncompressedLength(compressed);
        if (stated == size) {
            Snappy.uncompress(compressed, direct.slice(length, size));
            direct.get(length, target, 0, size);
        }
        return stated;
    }
}

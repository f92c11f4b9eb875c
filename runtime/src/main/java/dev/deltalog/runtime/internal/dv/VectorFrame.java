package dev.deltalog.runtime.internal.dv;

import dev.deltalog.model.DeletionVectorDescriptor;
import dev.deltalog.model.DeltaLogException;
import dev.deltalog.runtime.RowIndexes;
import dev.deltalog.runtime.internal.io.RandomAccessInput;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.util.zip.CRC32;

/**
 * One vector in a file: its size, its bitmap and the bitmap's CRC-32. As a stream, it gives the bitmap's bytes. It is
 * read through a bounded buffer, so that a false size cannot exhaust the heap, even if the file is as long as it claims.
 */
@SuppressWarnings("InputStreamSlowMultibyteRead") // RoaringBitmap reads a few bytes at a time.
final class VectorFrame extends InputStream {
    /** The bytes of the size and of the checksum. */
    static final int OVERHEAD = 2 * Integer.BYTES;

    private static final int MAX_BUFFER = 1 << 20;

    private final RandomAccessInput input;
    private final long bitmapStart;
    private final long bitmapEnd;
    private final ByteBuffer buffer;
    private final CRC32 checksum = new CRC32();
    private long position;

    VectorFrame(RandomAccessInput input, long start, int size) {
        this.input = input;
        this.position = start;
        this.bitmapStart = start + Integer.BYTES;
        this.bitmapEnd = bitmapStart + size;
        this.buffer = ByteBuffer.allocate(Math.min(size + OVERHEAD, MAX_BUFFER)).limit(0);
    }

    static byte[] encode(byte[] bitmap) {
        CRC32 checksum = new CRC32();
        checksum.update(bitmap);
        return ByteBuffer.allocate(bitmap.length + OVERHEAD)
                .putInt(bitmap.length)
                .put(bitmap)
                .putInt((int) checksum.getValue())
                .array();
    }

    /** Throws an {@code IOException} only if the store fails. */
    RowIndexes decode(DeletionVectorDescriptor vector) throws IOException {
        try {
            int size = nextInt();
            if (size != vector.getSizeInBytes()) {
                throw new DeltaLogException(
                        "the file gives its size as " + size + ", but sizeInBytes is " + vector.getSizeInBytes());
            }
            RowIndexes rows = Descriptors.decode(vector, this);
            skipRestOfBitmap();
            if (nextInt() != (int) checksum.getValue()) {
                throw new DeltaLogException("its CRC-32 checksum does not match");
            }
            return rows;
        } catch (UncheckedIOException e) {
            throw e.getCause();
        }
    }

    @Override
    public int read() {
        return position < bitmapEnd ? nextByte() : -1;
    }

    private void skipRestOfBitmap() {
        while (position < bitmapEnd) {
            int step = (int) Math.min(filledBuffer().remaining(), bitmapEnd - position);
            buffer.position(buffer.position() + step);
            position += step;
        }
    }

    private int nextInt() {
        return (nextByte() << 24) | (nextByte() << 16) | (nextByte() << 8) | nextByte();
    }

    private int nextByte() {
        int next = filledBuffer().get() & 0xFF;
        position++;
        return next;
    }

    /** A failure of the store is unchecked here, so that the bitmap's decoder does not report it as damage. */
    private ByteBuffer filledBuffer() {
        if (buffer.hasRemaining()) {
            return buffer;
        }
        int length = (int) Math.min(buffer.capacity(), bitmapEnd + Integer.BYTES - position);
        try {
            input.readFully(position, buffer.array(), 0, length);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        int from = (int) Math.max(0, bitmapStart - position);
        int to = (int) Math.max(from, Math.min(length, bitmapEnd - position));
        checksum.update(buffer.array(), from, to - from);
        return buffer.clear().limit(length);
    }
}

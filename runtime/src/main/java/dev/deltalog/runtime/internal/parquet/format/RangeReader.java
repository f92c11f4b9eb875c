package dev.deltalog.runtime.internal.parquet.format;

import java.io.InputStream;
import java.nio.ByteBuffer;

/** Reads a range of a file from start to end, through a buffer of bounded size. */
final class RangeReader extends InputStream {
    private final ReadPlanner planner;
    private final long start;
    private final long end;
    private long position;
    private byte[] buffer = new byte[0];
    private long bufferStart;
    private long bufferEnd;

    RangeReader(ReadPlanner planner, long start, long end) {
        this.planner = planner;
        this.start = start;
        this.end = end;
        this.position = start;
    }

    long start() {
        return start;
    }

    long end() {
        return end;
    }

    long position() {
        return position;
    }

    void seek(long target) {
        ParquetFormatException.unless(target >= position && target <= end, "a page lies outside its column");
        position = target;
    }

    void serveFrom(FileBytes block) {
        buffer = block.bytes();
        bufferStart = start - block.offsetOf(start);
        bufferEnd = end;
    }

    /** The next bytes, valid until this reader is used again. */
    ByteBuffer take(int length) {
        int offset = advance(length);
        return ByteBuffer.wrap(buffer, offset, length);
    }

    @Override
    public int read() {
        int offset = advance(1);
        return buffer[offset] & 0xFF;
    }

    @Override
    public int read(byte[] into, int at, int length) {
        int offset = advance(length);
        System.arraycopy(buffer, offset, into, at, length);
        return length;
    }

    private int advance(int length) {
        ParquetFormatException.unless(
                length >= 0 && length <= end - position, "a page runs past the end of its column");
        if (position + length > bufferEnd && !planner.readWhole(this)) {
            refill(length);
        }
        int offset = (int) (position - bufferStart);
        position += length;
        return offset;
    }

    /** Keeps the unread bytes, so that the store sees one forward pass. */
    private void refill(int needed) {
        int size = (int) Math.min(end - position, Math.max(needed, planner.readSize()));
        int kept = (int) Math.max(0, bufferEnd - position);
        byte[] target = size <= buffer.length ? buffer : new byte[Buffers.withHeadroom(size, planner.readSize())];
        if (kept > 0) {
            System.arraycopy(buffer, (int) (position - bufferStart), target, 0, kept);
        }
        planner.handle().read(position + kept, target, kept, size - kept);
        buffer = target;
        bufferStart = position;
        bufferEnd = position + size;
    }
}
